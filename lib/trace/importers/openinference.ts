import { isObject, type Json } from '../../support/json';
import { unpack } from '../structure';
import { type Item, textIn } from './items';
import { saidBy } from './otel-genai';
import { type Attributes, listAt, textOrNone } from './spans';
import type { SpanReading } from './timeline';

const KIND = 'openinference.span.kind';

export const isOpenInference = (attributes: Attributes): boolean => attributes.has(KIND);

function messagesAt(attributes: Attributes, prefix: string): Item[] {
  return listAt(attributes, prefix).flatMap((message): Item[] => {
    const role = message.get('message.role');
    const parts = listAt(message, 'message.contents').map((part) => part.get('message_content.text') ?? null);
    const text = textIn(message.get('message.content') ?? parts);
    const answers = textOrNone(message.get('message.tool_call_id'));
    if (role === 'tool' || answers) return [{ kind: 'result', id: answers, value: text }];
    const calls = listAt(message, 'message.tool_calls').map(
      (call): Item => ({
        kind: 'call',
        id: textOrNone(call.get('tool_call.id')),
        name: textOrNone(call.get('tool_call.function.name')) ?? '',
        arguments: call.get('tool_call.function.arguments'),
      }),
    );
    return [...saidBy(role, text), ...calls];
  });
}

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

export function readOpenInference(attributes: Attributes): SpanReading {
  const name = textOrNone(attributes.get('tool.name'));
  if (attributes.get(KIND) === 'TOOL' && name) {
    const id = textOrNone(attributes.get('tool.id') ?? attributes.get('tool_call.id'));
    const call: Item = { kind: 'call', id, name, arguments: attributes.get('input.value') };
    const execution = { call, result: attributes.get('output.value') };
    return { input: [], output: [], execution, tools: [toolIn(attributes)] };
  }
  return {
    input: messagesAt(attributes, 'llm.input_messages'),
    output: messagesAt(attributes, 'llm.output_messages'),
    tools: listAt(attributes, 'llm.tools').map(toolIn),
  };
}
