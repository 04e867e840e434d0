import { z } from 'zod';
import { isObject, type Json, type JsonObject, jsonObjectSchema, jsonSchema } from '../../support/json';
import {
  type Conversation,
  type Item,
  idSchema,
  nameSchema,
  parse,
  said,
  speakerSchema,
  textIn,
  toolsSchema,
} from './items';

const messageSchema = z.object({
  role: z.enum([...speakerSchema.options, 'tool']),
  content: jsonSchema.optional(),
  tool_calls: z
    .array(z.object({ id: z.string().nullish(), function: nameSchema, arguments: jsonSchema.optional() }))
    .nullish(),
  tool_call_id: z.string().nullish().catch(undefined),
  error: z.object({ message: z.string() }).nullish(),
});

const sampleSchema = z.object({
  id: idSchema,
  epoch: z.number(),
  messages: z.array(messageSchema, 'expected a list of messages'),
  events: z.array(z.object({ tools: toolsSchema })).nullish(),
});

export const isInspectLog = (record: JsonObject): boolean => isObject(record.eval) && 'status' in record;
export const isInspectSample = (record: JsonObject): boolean => 'epoch' in record && 'target' in record;

/** A log holds each long text once, and points to it. */
function withAttachments(value: Json, attachments: JsonObject): Json {
  if (Array.isArray(value)) return value.map((item) => withAttachments(item, attachments));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withAttachments(item, attachments)]));
  const key = typeof value === 'string' && value.match(/^attachment:\/\/(\w+)$/)?.[1];
  const text = key && attachments[key];
  return text && typeof text === 'string' ? text : value;
}

function itemsOf({ role, content, tool_calls, tool_call_id: id, error }: z.infer<typeof messageSchema>): Item[] {
  if (role === 'tool') return [{ kind: 'result', id, value: error?.message ?? textIn(content), failed: error && true }];
  return [
    ...said(role, textIn(content)),
    ...(tool_calls ?? []).map(({ function: name, ...call }): Item => ({ kind: 'call', name, ...call })),
  ];
}

export function importSample(record: JsonObject): Conversation {
  const attachments = parse(jsonObjectSchema, record.attachments ?? {}, 'attachments');
  const { id, epoch, messages, events } = parse(sampleSchema, withAttachments(record, attachments));
  return {
    // A sample is run once in each epoch, under the same id.
    id: epoch > 1 ? `${id} (epoch ${epoch})` : id,
    format: 'inspect',
    items: messages.flatMap(itemsOf),
    tools: events?.flatMap(({ tools }) => tools ?? []),
  };
}
