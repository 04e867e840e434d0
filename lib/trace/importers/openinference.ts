import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { parseIfJsonText } from '../structure';
import { wrapAsToolCallAndResult } from './blocks';
import { type ConversationItem, createCallItem, toIdString, toNonEmptyString } from './items';
import { parseLoggedMessage } from './messages';
import { parseJsonContentBlocks } from './otel-genai';
import { type OtlpSpan, omitSpanAttributes, readFlattenedAttributeList, type SpanAttributes } from './spans';
import type { SpanContent } from './timeline';

const SPAN_KIND_KEY = 'openinference.span.kind';
const READ_KEY = /^message\.(role|content|tool_call_id|function_call_\w+|(contents|tool_calls)\.\d.*)$/;

export const isOpenInferenceSpan = (attributes: SpanAttributes): boolean => attributes.has(SPAN_KIND_KEY);

const toCall = (call: SpanAttributes): JsonObject => ({
  id: call.get('tool_call.id') ?? null,
  name: call.get('tool_call.function.name') ?? null,
  arguments: call.get('tool_call.function.arguments') ?? null,
});

const dropPrefixes = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key.replace(/^message(_content)?\./, ''), value]));

/** Puts a flattened message back in the shape of a chat message. */
function unflatten(message: SpanAttributes): JsonObject {
  const calls = readFlattenedAttributeList(message, 'message.tool_calls').map(toCall);
  const ids = new Set(calls.map(({ id }) => id));
  const blocks = readFlattenedAttributeList(message, 'message.contents').flatMap((part): JsonObject[] => {
    if (!part.has('tool_call.function.name')) return [dropPrefixes(Object.fromEntries(part))];
    // A call is listed among the contents too, to give its place in them.
    return ids.has(toCall(part).id) ? [] : [{ type: 'tool_use', ...toCall(part) }];
  });
  const content = parseJsonContentBlocks(message.get('message.content'));
  const others = blocks.filter(({ text }) => text !== content);
  const name = message.get('message.function_call_name');
  return {
    ...dropPrefixes(omitSpanAttributes(message, READ_KEY)),
    role: message.get('message.role') ?? null,
    content: others.length > 0 ? [content ?? [], others].flat() : content,
    tool_call_id: message.get('message.tool_call_id') ?? null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(name && { function_call: { name, arguments: message.get('message.function_call_arguments_json') ?? null } }),
  };
}

const readFlattened = ({ attributes, place }: OtlpSpan, prefix: string): ConversationItem[] =>
  readFlattenedAttributeList(attributes, prefix).flatMap((message, at) =>
    parseLoggedMessage(unflatten(message), `${place}, ${prefix}.${at}`),
  );

/** `tool.json_schema` is a whole definition, or only the parameters beside a `tool.name`. */
function readToolDefinition(attributes: SpanAttributes): Json {
  const schema = parseIfJsonText(attributes.get('tool.json_schema') ?? attributes.get('tool.parameters') ?? null);
  if (isJsonObject(schema) && (typeof schema.name === 'string' || isJsonObject(schema.function))) return schema;
  return {
    name: attributes.get('tool.name') ?? null,
    description: attributes.get('tool.description') ?? null,
    parameters: isJsonObject(schema) && schema.properties ? schema : null,
  };
}

export function parseOpenInferenceSpan(span: OtlpSpan): SpanContent {
  const { attributes, place } = span;
  const kind = toNonEmptyString(attributes.get(SPAN_KIND_KEY))?.toUpperCase();
  if (kind === 'TOOL') {
    const id = toIdString(attributes.get('tool.id') ?? attributes.get('tool_call.id'));
    const name = attributes.get('tool.name') ?? span.name;
    const call = createCallItem(name, { id, arguments: attributes.get('input.value'), takesText: true, place });
    if (call.kind !== 'call') return { role: 'other', input: [call], output: [], tools: [] };
    const execution = { call, result: attributes.get('output.value') };
    return { role: 'tool', input: [], output: [], execution, tools: [readToolDefinition(attributes)] };
  }
  const documents = readFlattenedAttributeList(attributes, 'retrieval.documents').flatMap(
    (each) => each.get('document.content') ?? [],
  );
  return {
    role: kind === 'LLM' ? 'model' : kind === 'AGENT' ? 'agent' : 'other',
    input: readFlattened(span, 'llm.input_messages'),
    output: [
      ...(documents.length > 0 ? wrapAsToolCallAndResult('read_documents', {}, documents, place) : []),
      ...readFlattened(span, 'llm.output_messages'),
    ],
    tools: readFlattenedAttributeList(attributes, 'llm.tools').map(readToolDefinition),
  };
}
