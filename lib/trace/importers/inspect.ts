import { uniqBy } from 'es-toolkit';
import { z } from 'zod';
import type { InputSizeBudget } from '../../catalog/size-budget';
import { isJsonObject, type Json, type JsonObject, jsonObjectSchema } from '../../support/json';
import { listInspectEvents, mergeInspectMessagesAndEvents } from './inspect-events';
import {
  conversationIdSchema,
  createUnreadItem,
  type ImportedConversation,
  loggedMessagesSchema,
  parseLogField,
  toJsonList,
} from './items';

const sampleSchema = z.object({ id: conversationIdSchema, epoch: z.number(), messages: loggedMessagesSchema });

export const isInspectLog = (record: JsonObject): boolean => isJsonObject(record.eval) && 'status' in record;
export const isInspectSample = (record: JsonObject): boolean => 'epoch' in record && 'target' in record;

/** An Inspect log stores each long text once, and refers to it as `attachment://id`. This puts the texts back. */
function withAttachments(value: Json, attachments: JsonObject, allowance: InputSizeBudget): Json {
  const filled = (item: Json): Json => withAttachments(item, attachments, allowance);
  if (Array.isArray(value)) return value.map(filled);
  if (isJsonObject(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, filled(item)]));
  const key = typeof value === 'string' && value.match(/^attachment:\/\/(\w+)$/)?.[1];
  const text = key && attachments[key];
  if (!text || typeof text !== 'string') return value;
  allowance.spendOnJson(Buffer.from(JSON.stringify(text)));
  return text;
}

/** `allowance` limits the total size of expanded attachments across the whole file. */
export function importInspectSample(record: JsonObject, allowance: InputSizeBudget): ImportedConversation {
  const attachments = parseLogField(jsonObjectSchema, record.attachments ?? {}, 'attachments');
  const fill = (value: Json): Json => withAttachments(value, attachments, allowance);
  const { id, epoch, messages } = parseLogField(sampleSchema, record);
  const events = listInspectEvents(record.events, 'events');
  const pool = toJsonList(isJsonObject(record.events_data) ? record.events_data.messages : record.message_pool);
  const retried = toJsonList(record.error_retries).flatMap((retry, at) => {
    const ranTools =
      isJsonObject(retry) && listInspectEvents(retry.events, '').some(({ event }) => event.event === 'tool');
    return ranTools
      ? createUnreadItem(`error_retries.${at}`, 'An earlier try at this sample made calls before it broke.')
      : [];
  });
  const tools = events.flatMap(({ event }) => toJsonList(event.tools));
  return {
    // A sample is run once in each epoch, under the same id.
    id: epoch > 1 ? `${id} (epoch ${epoch})` : id,
    format: 'inspect',
    items: [...retried, ...mergeInspectMessagesAndEvents({ messages, events, pool, fill, allowance })],
    tools: uniqBy(tools, (tool) => JSON.stringify(tool)).map(fill),
  };
}
