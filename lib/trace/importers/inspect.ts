import { z } from 'zod';
import type { Allowance } from '../../catalog/allowance';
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
function withAttachments(value: Json, attachments: JsonObject, allowance: Allowance): Json {
  const filled = (item: Json): Json => withAttachments(item, attachments, allowance);
  if (Array.isArray(value)) return value.map(filled);
  if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item)]));
  const key = typeof value === 'string' && value.match(/^attachment:\/\/(\w+)$/)?.[1];
  const text = key && attachments[key];
  if (!text || typeof text !== 'string') return value;
  allowance.spendOnJson(Buffer.from(JSON.stringify(text)));
  return text;
}

/** Each of a model's events repeats the conversation so far, so only their tools are taken. */
const usedOf = ({ id, epoch, messages, events }: JsonObject): Json => ({
  id: id ?? null,
  epoch: epoch ?? null,
  messages: messages ?? null,
  events: Array.isArray(events)
    ? events.map((event) => (isObject(event) ? { tools: event.tools ?? null } : event))
    : (events ?? null),
});

function itemsOf({ role, content, tool_calls, tool_call_id: id, error }: z.infer<typeof messageSchema>): Item[] {
  if (role === 'tool') return [{ kind: 'result', id, value: error?.message ?? textIn(content), failed: error && true }];
  return [
    ...said(role, textIn(content)),
    ...(tool_calls ?? []).map(({ function: name, ...call }): Item => ({ kind: 'call', name, ...call })),
  ];
}

/** `allowance` is the whole file's, for what its attachments come to. */
export function importSample(record: JsonObject, allowance: Allowance): Conversation {
  const attachments = parse(jsonObjectSchema, record.attachments ?? {}, 'attachments');
  const { id, epoch, messages, events } = parse(sampleSchema, withAttachments(usedOf(record), attachments, allowance));
  return {
    // A sample is run once in each epoch, under the same id.
    id: epoch > 1 ? `${id} (epoch ${epoch})` : id,
    format: 'inspect',
    items: messages.flatMap(itemsOf),
    tools: events?.flatMap(({ tools }) => tools ?? []),
  };
}
