import { z } from 'zod';
import { check } from '../../catalog/faults';
import { isObject, type Json } from '../../support/json';
import { UNREAD_KEY } from '../otlp';
import { unpack } from '../structure';
import { readAsResult, readContent } from './blocks';
import { type Item, isEmpty, makeCall, readId, textOrNone, unread } from './items';
import { readMessage, readMessages } from './messages';
import { type Attributes, listAt, omitKeys, type Span } from './spans';
import type { SpanReading } from './timeline';

const CUT_SHORT = 'This is not a list of messages. It may have been cut short.';
/** Operations in which no model answers the agent, and no tool runs. */
const OTHER_OPERATION = /^(embeddings?|create_agent|retrieval|rerank)$/;
const MODEL_KEY =
  /^(gen_ai\.(request\.model|response\.model|prompt|completion|(input|output)\.messages)|llm\.request\.type)/;
const unreadSchema = z.array(z.object({ place: z.string(), reason: z.string() }));

/** A flattened message has its blocks as JSON text, among which a user's message may hold results. */
export function unpackBlocks(content: Json | undefined): Json {
  const blocks = unpack(content ?? null);
  const types = Array.isArray(blocks) ? blocks.map((block) => isObject(block) && textOrNone(block.type)) : [];
  const isBlocks = types.every(Boolean) && types.some((type) => /text$|^tool_(use|result)$|^image/.test(type || ''));
  return isBlocks ? blocks : (content ?? null);
}

function readList(attributes: Attributes, key: string, place: string): Item[] {
  const given = unpack(attributes.get(key) ?? []);
  if (!Array.isArray(given)) return isEmpty(given) ? [] : [unread(`${place}, ${key}`, CUT_SHORT)];
  return readMessages(given.map(unpack), `${place}, ${key}`);
}

/** The conventions' older form, which many libraries still write: `gen_ai.prompt.0.content`. */
function readNumbered(attributes: Attributes, prefix: string, role: string, place: string): Item[] {
  return listAt(attributes, prefix).flatMap((message, at) => {
    const calls = listAt(message, 'tool_calls').map((call) =>
      Object.fromEntries([...call].map(([key, value]) => [key.replace(/^function\./, ''), value])),
    );
    const name = message.get('function_call.name');
    const whole = {
      role,
      ...omitKeys(message, /^(tool_calls\.\d|function_call\.)/),
      content: unpackBlocks(message.get('content')),
      ...(calls.length > 0 && { tool_calls: calls }),
      ...(name && { function_call: { name, arguments: message.get('function_call.arguments') ?? null } }),
    };
    return readMessage(whole, `${place}, ${prefix}.${at}`);
  });
}

function readInstructions(attributes: Attributes, place: string): Item[] {
  const given = attributes.get('gen_ai.system_instructions');
  return readContent('system', unpackBlocks(given), `${place}, gen_ai.system_instructions`);
}

function readExported(attributes: Attributes, place: string): Item[] {
  const { data } = check(unreadSchema, unpack(attributes.get(UNREAD_KEY) ?? []));
  if (!data) return [unread(`${place}, ${UNREAD_KEY}`, 'The list of parts that were not read is damaged.')];
  return data.map((each) => unread(each.place, each.reason));
}

function readExecution({ attributes, place, name: title }: Span): SpanReading {
  // Google's ADK and Pydantic AI name the tool as the conventions do, and keep its content under keys of their own.
  const first = (...keys: string[]): Json | undefined =>
    keys.map((key) => attributes.get(key)).find((each) => each != null);
  const name = attributes.get('gen_ai.tool.name') ?? title.match(/^execute_tool (\S+)$/)?.[1];
  const call = makeCall(name, {
    id: readId(attributes.get('gen_ai.tool.call.id')),
    arguments: first('gen_ai.tool.call.arguments', 'gcp.vertex.agent.tool_call_args', 'tool_arguments'),
    takesText: true,
    place,
  });
  if (call.kind !== 'call') return { role: 'other', input: [call], output: [], tools: [] };
  const result = first('gen_ai.tool.call.result', 'gcp.vertex.agent.tool_response', 'tool_response');
  const description = attributes.get('gen_ai.tool.description');
  const tools = description ? [{ name: call.name, description }] : [];
  return { role: 'tool', input: [], output: [], execution: { call, result }, tools };
}

function findRole(attributes: Attributes): SpanReading['role'] {
  const operation = textOrNone(attributes.get('gen_ai.operation.name') ?? attributes.get('llm.request.type'));
  if (operation)
    return OTHER_OPERATION.test(operation) ? 'other' : /agent|workflow/.test(operation) ? 'agent' : 'model';
  return [...attributes.keys()].some((key) => MODEL_KEY.test(key)) ? 'model' : 'other';
}

export function readGenAi(span: Span): SpanReading {
  const { attributes, place } = span;
  const operation = attributes.get('gen_ai.operation.name');
  if (operation === 'execute_tool' || (!operation && attributes.has('gen_ai.tool.name'))) return readExecution(span);
  // The older form is a copy where a span has both, and may be whole where the newer one was cut short.
  const read = (key: string, prefix: string, role: string): Item[] => {
    const current = readList(attributes, key, place);
    const older = current.some(({ kind }) => kind !== 'unread') ? [] : readNumbered(attributes, prefix, role, place);
    return older.length > 0 ? older : current;
  };
  const functions = listAt(attributes, 'llm.request.functions').map((tool) =>
    Object.fromEntries([...tool].map(([key, value]) => [key, key === 'parameters' ? unpack(value) : value])),
  );
  const role = findRole(attributes);
  const documents = unpack(attributes.get('gen_ai.retrieval.documents') ?? null);
  if (documents) return { role, input: [], output: readAsResult('read_documents', {}, documents, place), tools: [] };
  // The texts that an embedding model is given are nobody's turns.
  if (role === 'other' && (operation || attributes.has('llm.request.type')))
    return { role, input: [], output: [], tools: [] };
  return {
    role,
    input: [
      ...readExported(attributes, place),
      ...readInstructions(attributes, place),
      ...read('gen_ai.input.messages', 'gen_ai.prompt', 'user'),
    ],
    output: read('gen_ai.output.messages', 'gen_ai.completion', 'assistant'),
    tools: [unpack(attributes.get('gen_ai.tool.definitions') ?? []), functions].flat(),
  };
}
