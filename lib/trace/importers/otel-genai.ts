import { z } from 'zod';
import { check } from '../../catalog/faults';
import { type Json, jsonSchema } from '../../support/json';
import { unpack } from '../structure';
import { type Item, parse, said, speakerSchema, textIn, valueIn } from './items';
import { type Attributes, listAt, textOrNone } from './spans';
import type { SpanReading } from './timeline';

const partSchema = z.object({
  type: z.string(),
  content: jsonSchema.optional(),
  id: z.string().nullish(),
  name: z.string().nullish(),
  arguments: jsonSchema.optional(),
  response: jsonSchema.optional(),
  result: jsonSchema.optional(),
});
const partsSchema = z.array(partSchema);
const messagesSchema = z
  .array(z.object({ role: z.string(), parts: partsSchema }), 'expected a list of messages; was it cut short?')
  .nullable();

export function saidBy(role: Json | undefined, text: string): Item[] {
  const speaker = speakerSchema.safeParse(role === 'model' ? 'assistant' : role).data;
  return speaker ? said(speaker, text) : [];
}

function messagesAt(attributes: Attributes, key: string): Item[] {
  return (parse(messagesSchema, unpack(attributes.get(key) ?? null), key) ?? []).flatMap(({ role, parts }) =>
    parts.flatMap(({ type, id, name, ...part }): Item[] => {
      if (type === 'tool_call') return [{ kind: 'call', id, name: name ?? '', arguments: part.arguments }];
      if (type === 'tool_call_response') return [{ kind: 'result', id, value: valueIn(part.response ?? part.result) }];
      return type === 'text' ? saidBy(role, textIn(part.content)) : [];
    }),
  );
}

/** The conventions' older form, which many libraries still write: `gen_ai.prompt.0.content`. */
function numberedAt(attributes: Attributes, prefix: string, usualRole: string): Item[] {
  return listAt(attributes, prefix).flatMap((message): Item[] => {
    const [role = usualRole, content] = [message.get('role'), message.get('content')];
    if (role === 'tool') return [{ kind: 'result', id: textOrNone(message.get('tool_call_id')), value: content }];
    const calls = listAt(message, 'tool_calls').map(
      (call): Item => ({
        kind: 'call',
        id: textOrNone(call.get('id')),
        name: textOrNone(call.get('name')) ?? '',
        arguments: call.get('arguments'),
      }),
    );
    return [...saidBy(role, textIn(content)), ...calls];
  });
}

function instructionsIn(attributes: Attributes): Item[] {
  const given = unpack(attributes.get('gen_ai.system_instructions') ?? '');
  const parts = check(partsSchema, given).data;
  return said('system', textIn(parts?.map(({ content }) => content ?? '') ?? given));
}

export function readGenAi(attributes: Attributes): SpanReading {
  const name = textOrNone(attributes.get('gen_ai.tool.name'));
  if (name && (attributes.get('gen_ai.operation.name') ?? 'execute_tool') === 'execute_tool') {
    const id = textOrNone(attributes.get('gen_ai.tool.call.id'));
    const call: Item = { kind: 'call', id, name, arguments: attributes.get('gen_ai.tool.call.arguments') };
    const description = attributes.get('gen_ai.tool.description');
    const execution = { call, result: attributes.get('gen_ai.tool.call.result') };
    return { input: [], output: [], execution, tools: description ? [{ name, description }] : [] };
  }
  const either = (current: Item[], older: Item[]): Item[] => (current.length > 0 ? current : older);
  const functions = listAt(attributes, 'llm.request.functions').map((tool) =>
    Object.fromEntries([...tool].map(([key, value]) => [key, key === 'parameters' ? unpack(value) : value])),
  );
  return {
    input: [
      ...instructionsIn(attributes),
      ...either(messagesAt(attributes, 'gen_ai.input.messages'), numberedAt(attributes, 'gen_ai.prompt', 'user')),
    ],
    output: either(
      messagesAt(attributes, 'gen_ai.output.messages'),
      numberedAt(attributes, 'gen_ai.completion', 'assistant'),
    ),
    tools: [unpack(attributes.get('gen_ai.tool.definitions') ?? []), functions].flat(),
  };
}
