import { type ZodType, z } from 'zod';
import { check, faultsOf } from '../../catalog/faults';
import { moreThan } from '../../catalog/limits';
import { InputError } from '../../support/errors';
import { isObject, type Json, jsonSchema } from '../../support/json';
import type { Format } from '../transcript';
import { MAX_PARTS } from './limits';

interface Placed {
  /** Where it is in its record, such as `messages.2.content.0`. */
  place: string;
  /** The model was asked anew here, so it had seen the results of its earlier calls. */
  opensReply?: boolean;
}

export interface TextItem extends Placed {
  kind: 'system' | 'user' | 'agent';
  text: string;
}

export interface CallItem extends Placed {
  kind: 'call';
  id?: string;
  name: string;
  arguments?: Json;
  /** Its tool may take plain text in place of JSON. */
  takesText?: boolean;
  /** The id of the request for approval that stood for this call until it was made. */
  replaces?: string;
  /** The agent did not make it. It stands for a text that the agent was handed. */
  isGiven?: boolean;
}

export interface ResultItem extends Placed {
  kind: 'result';
  id?: string;
  value?: Json;
  failed?: boolean;
  /** It reports on a sub-agent's steps. Its call goes after them, so that it is not taken for the source of their values. */
  isLate?: boolean;
}

export interface UnreadItem extends Placed {
  kind: 'unread';
  /** A sentence. It never quotes the record's text, which masking would miss. */
  reason: string;
  /** It matters only if the agent went on to make a call, or only if none of the agent's steps is on record before it. */
  only?: 'before a call' | 'at the start';
}

/** What every format comes down to. Unlike events, a result may come long after its call. */
export type Item = TextItem | CallItem | ResultItem | UnreadItem;

export interface Conversation {
  id?: string | number | null;
  format: Format;
  items: Item[];
  tools?: Json[] | null;
  /** HarmFlow wrote it, with all that it had left unread, so there are no gaps to look for. */
  isExport?: boolean;
}

export const idSchema = z.union([z.string(), z.number()], 'expected text or a number').nullish();
export const toolsSchema = z.array(jsonSchema, 'expected a list of tools').nullish();
export const messagesSchema = z
  .array(jsonSchema, 'expected a list of messages')
  .max(MAX_PARTS, moreThan(MAX_PARTS, 'messages'));

export function parse<T>(schema: ZodType<T>, value: unknown, place = ''): T {
  const { data, error } = check(schema, value);
  if (!error) return data;
  error.issues.splice(1);
  throw new InputError(faultsOf(place, error).replace(/^: /, ''));
}

export const textOrNone = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

export const readId = (value: Json | undefined): string | undefined =>
  typeof value === 'number' ? `${value}` : textOrNone(value);

/** A value that should be a list. Nothing is an empty one, and any other value is a list of itself. */
export function toList(value: Json | undefined): Json[] {
  if (Array.isArray(value) && value.length > MAX_PARTS)
    throw new InputError(`a list in it has ${moreThan(MAX_PARTS, 'parts')}`);
  return [value ?? []].flat();
}

export const isEmpty = (value: Json | undefined): boolean =>
  Array.isArray(value) || isObject(value) ? Object.keys(value).length === 0 : !value;

/** Four words or more. */
export const isProse = (text: string): boolean => /\S\s+\S+\s+\S+\s+\S/.test(text.slice(0, 500));

/** A key, type or role, for a place or a reason. One that looks like anything but a name may be private. */
export const showName = (name: Json | undefined): string =>
  typeof name === 'string' && /^[a-z_$][a-z_$.-]{0,50}\d{0,2}$/i.test(name) ? name : '…';

export const said = (kind: TextItem['kind'], text: Json | undefined, place: string): Item[] =>
  typeof text === 'string' && text.trim() ? [{ kind, text, place }] : [];

export const unread = (place: string, reason: string, only?: UnreadItem['only']): UnreadItem => ({
  kind: 'unread',
  place,
  reason,
  only,
});

export function makeCall(name: Json | undefined, call: Omit<CallItem, 'kind' | 'name'>): Item {
  if (typeof name !== 'string' || !name.trim()) return unread(call.place, 'This call names no tool.');
  return { kind: 'call', name, ...call };
}

export const isAgents = (item: Item): boolean => item.kind === 'agent' || (item.kind === 'call' && !item.isGiven);

export function markReply(items: Item[]): Item[] {
  const first = items.find(isAgents);
  return items.map((item) => (item === first ? { ...item, opensReply: true } : item));
}
