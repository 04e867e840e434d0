import { z } from 'zod';
import { type JsonObject, jsonSchema } from '../../support/json';
import {
  type Conversation,
  type Item,
  nameSchema,
  parse,
  said,
  speakerSchema,
  textIn,
  toolsSchema,
  valueIn,
} from './items';

const functionSchema = z.object({ name: nameSchema, arguments: jsonSchema.optional(), input: jsonSchema.optional() });
const callId = z.string().nullish();

const messageSchema = z.object({
  role: z.enum([...speakerSchema.options, 'tool', 'function'], 'expected system, developer, user, assistant or tool'),
  content: jsonSchema.optional(),
  tool_calls: z
    .array(
      z.union(
        [z.object({ id: callId, function: functionSchema }), z.object({ id: callId, custom: functionSchema })],
        'expected a function with a name',
      ),
    )
    .nullish(),
  function_call: functionSchema.nullish(),
  tool_call_id: callId,
});

const requestSchema = z.object({
  messages: z.array(messageSchema, 'expected a list of messages'),
  tools: toolsSchema,
  functions: toolsSchema,
});
const replySchema = z.object({ choices: z.array(z.object({ message: messageSchema })).nullish() });

function itemsOf({ role, content, tool_calls, function_call, tool_call_id }: z.infer<typeof messageSchema>): Item[] {
  if (role === 'tool' || role === 'function') return [{ kind: 'result', id: tool_call_id, value: valueIn(content) }];
  const calls = tool_calls ?? (function_call ? [{ id: undefined, function: function_call }] : []);
  return [
    ...said(role, textIn(content)),
    ...calls.map((call): Item => {
      const { name, input, arguments: args = input } = 'function' in call ? call.function : call.custom;
      return { kind: 'call', id: call.id, name, arguments: args };
    }),
  ];
}

export function importChat(request: JsonObject, reply: JsonObject): Conversation {
  const { messages, tools, functions } = parse(requestSchema, request);
  const answer = parse(replySchema, reply).choices?.[0]?.message ?? [];
  return { format: 'openai-chat', items: messages.concat(answer).flatMap(itemsOf), tools: tools ?? functions };
}
