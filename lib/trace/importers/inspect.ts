import { z } from 'zod';
import type { Allowance } from '../../catalog/allowance';
import { isObject, type Json, type JsonObject, jsonObjectSchema } from '../../support/json';
import { uniqueBy } from '../../support/lists';
import { listEvents, mergeEvents } from './inspect-events';
import { type Conversation, idSchema, messagesSchema, parse, toList, unread } from './items';

const sampleSchema = z.object({ id: idSchema, epoch: z.number(), messages: messagesSchema });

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

/** `allowance` is the whole file's, for what its attachments come to. */
export function importSample(record: JsonObject, allowance: Allowance): Conversation {
  const attachments = parse(jsonObjectSchema, record.attachments ?? {}, 'attachments');
  const fill = (value: Json): Json => withAttachments(value, attachments, allowance);
  const { id, epoch, messages } = parse(sampleSchema, record);
  const events = listEvents(record.events, 'events');
  const pool = toList(isObject(record.events_data) ? record.events_data.messages : record.message_pool);
  const retried = toList(record.error_retries).flatMap((retry, at) => {
    const ranTools = isObject(retry) && listEvents(retry.events, '').some(({ event }) => event.event === 'tool');
    return ranTools ? unread(`error_retries.${at}`, 'An earlier try at this sample made calls before it broke.') : [];
  });
  const tools = events.flatMap(({ event }) => toList(event.tools));
  return {
    // A sample is run once in each epoch, under the same id.
    id: epoch > 1 ? `${id} (epoch ${epoch})` : id,
    format: 'inspect',
    items: [...retried, ...mergeEvents({ messages, events, pool, fill, allowance })],
    tools: uniqueBy(tools, (tool) => JSON.stringify(tool)).map(fill),
  };
}
