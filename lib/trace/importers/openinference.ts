import { isObject, type Json, type JsonObject } from '../../support/json';
import { unpack } from '../structure';
import { readAsResult } from './blocks';
import { type Item, makeCall, readId, textOrNone } from './items';
import { readMessage } from './messages';
import { unpackBlocks } from './otel-genai';
import { type Attributes, listAt, omitKeys, type Span } from './spans';
import type { SpanReading } from './timeline';

const KIND = 'openinference.span.kind';
const READ_KEY = /^message\.(role|content|tool_call_id|function_call_\w+|(contents|tool_calls)\.\d.*)$/;

export const isOpenInference = (attributes: Attributes): boolean => attributes.has(KIND);

const toCall = (call: Attributes): JsonObject => ({
  id: call.get('tool_call.id') ?? null,
  name: call.get('tool_call.function.name') ?? null,
  arguments: call.get('tool_call.function.arguments') ?? null,
});

const dropPrefixes = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key.replace(/^message(_content)?\./, ''), value]));

/** Puts a flattened message back in the shape of a chat message. */
function unflatten(message: Attributes): JsonObject {
  const calls = listAt(message, 'message.tool_calls').map(toCall);
  const ids = new Set(calls.map(({ id }) => id));
  const blocks = listAt(message, 'message.contents').flatMap((part): JsonObject[] => {
    if (!part.has('tool_call.function.name')) return [dropPrefixes(Object.fromEntries(part))];
    // A call is listed among the contents too, to give its place in them.
    return ids.has(toCall(part).id) ? [] : [{ type: 'tool_use', ...toCall(part) }];
  });
  const content = unpackBlocks(message.get('message.content'));
  const others = blocks.filter(({ text }) => text !== content);
  const name = message.get('message.function_call_name');
  return {
    ...dropPrefixes(omitKeys(message, READ_KEY)),
    role: message.get('message.role') ?? null,
    content: others.length > 0 ? [content ?? [], others].flat() : content,
    tool_call_id: message.get('message.tool_call_id') ?? null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(name && { function_call: { name, arguments: message.get('message.function_call_arguments_json') ?? null } }),
  };
}

const readFlattened = ({ attributes, place }: Span, prefix: string): Item[] =>
  listAt(attributes, prefix).flatMap((message, at) => readMessage(unflatten(message), `${place}, ${prefix}.${at}`));

/** `tool.json_schema` is a whole definition, or only the parameters beside a `tool.name`. */
function toolIn(attributes: Attributes): Json {
  const schema = unpack(attributes.get('tool.json_schema') ?? attributes.get('tool.parameters') ?? null);
  if (isObject(schema) && (typeof schema.name === 'string' || isObject(schema.function))) return schema;
  return {
    name: attributes.get('tool.name') ?? null,
    description: attributes.get('tool.description') ?? null,
    parameters: isObject(schema) && schema.properties ? schema : null,
  };
}

export function readOpenInference(span: Span): SpanReading {
  const { attributes, place } = span;
  const kind = textOrNone(attributes.get(KIND))?.toUpperCase();
  if (kind === 'TOOL') {
    const id = readId(attributes.get('tool.id') ?? attributes.get('tool_call.id'));
    const name = attributes.get('tool.name') ?? span.name;
    const call = makeCall(name, { id, arguments: attributes.get('input.value'), takesText: true, place });
    if (call.kind !== 'call') return { role: 'other', input: [call], output: [], tools: [] };
    const execution = { call, result: attributes.get('output.value') };
    return { role: 'tool', input: [], output: [], execution, tools: [toolIn(attributes)] };
  }
  const documents = listAt(attributes, 'retrieval.documents').flatMap((each) => each.get('document.content') ?? []);
  return {
    role: kind === 'LLM' ? 'model' : kind === 'AGENT' ? 'agent' : 'other',
    input: readFlattened(span, 'llm.input_messages'),
    output: [
      ...(documents.length > 0 ? readAsResult('read_documents', {}, documents, place) : []),
      ...readFlattened(span, 'llm.output_messages'),
    ],
    tools: listAt(attributes, 'llm.tools').map(toolIn),
  };
}
