import { type ZodType, z } from 'zod';
import { check, faultsOf } from '../../catalog/faults';
import { moreThan } from '../../catalog/limits';
import { InputError } from '../../support/errors';
import { isObject, type Json, jsonSchema } from '../../support/json';
import type { RunEvent } from '../events';
import { unpack } from '../structure';
import type { Format, Transcript } from '../transcript';
import { readsAsFailure } from './failure';
import { MAX_STEPS } from './limits';
import { Waiting } from './waiting';

export type CallItem = { kind: 'call'; id?: string | null; name: string; arguments?: Json };
export type ResultItem = { kind: 'result'; id?: string | null; value?: Json; failed?: boolean | null };

/** What every format comes down to. Unlike events, a result may come long after its call. */
export type Item = { kind: 'system' | 'user' | 'agent'; text: string } | CallItem | ResultItem;

export interface Conversation {
  id?: string | number | null;
  format: Format;
  items: Item[];
  tools?: Json[] | null;
}

export const idSchema = z.union([z.string(), z.number()], 'expected text or a number').nullish();
export const toolsSchema = z.array(jsonSchema, 'expected a list of tools').nullish();
export const nameSchema = z.string("expected a tool's name");

export function parse<T>(schema: ZodType<T>, value: unknown, place = ''): T {
  const { data, error } = check(schema, value);
  if (!error) return data;
  error.issues.splice(1);
  throw new InputError(faultsOf(place, error).replace(/^: /, ''));
}

const textOfPart = (part: Json): Json | undefined => (isObject(part) ? (part.text ?? part.refusal) : part);

/** A message's content is text, or a list of parts. Pictures, sound and reasoning are left out. */
export const textIn = (content: Json | undefined): string =>
  [content ?? []]
    .flat()
    .map(textOfPart)
    .filter((text) => typeof text === 'string')
    .join('\n');

/** A result's content may also be data. */
export function valueIn(content: Json | undefined): Json {
  const isParts =
    Array.isArray(content) &&
    content.some((part) => isObject(part) && typeof part.type === 'string' && part.type.endsWith('text'));
  return isParts ? textIn(content) : (content ?? null);
}

const SPEAKERS = { system: 'system', developer: 'system', user: 'user', assistant: 'agent' } as const;
export const speakerSchema = z.enum(['system', 'developer', 'user', 'assistant']);

export const said = (role: keyof typeof SPEAKERS, text: string): Item[] =>
  text.trim() ? [{ kind: SPEAKERS[role], text }] : [];

/** Ids can repeat or be missing, so a result answers the earliest call that fits it and still waits. */
function resultsByCall(items: readonly Item[]): Map<CallItem, ResultItem> {
  const results = new Map<CallItem, ResultItem>();
  const waiting = new Waiting<CallItem>();
  for (const item of items) {
    // Once the user has spoken again, a result with no id belongs to a later call.
    if (item.kind === 'user') waiting.clear('no id');
    if (item.kind === 'call') waiting.add(item, 'any', item.id ? `id ${item.id}` : 'no id');
    if (item.kind !== 'result') continue;
    const call = item.id ? waiting.first(`id ${item.id}`, 'no id') : waiting.first('any');
    if (!call) continue;
    waiting.remove(call);
    results.set(call, item);
  }
  return results;
}

export function transcriptOf({ id, format, items, tools }: Conversation, place: string): Transcript {
  if (items.filter(({ kind }) => kind !== 'result').length > MAX_STEPS)
    throw new InputError(`it has ${moreThan(MAX_STEPS, 'steps')}`);
  const results = resultsByCall(items);
  const events = items.flatMap((item): RunEvent[] => {
    if (item.kind === 'user' || item.kind === 'agent') return [{ type: 'turn', role: item.kind, text: item.text }];
    if (item.kind !== 'call') return [];
    const result = results.get(item);
    const value = unpack(result?.value ?? null);
    return [
      { type: 'call', tool: item.name, arguments: unpack(item.arguments ?? {}) },
      // A call whose result was not recorded counts as done: nothing shows that it was stopped.
      { type: 'result', ok: !(result?.failed ?? readsAsFailure(value)), value },
    ];
  });
  if (events.length === 0) throw new InputError('it holds no turn and no call');
  const instructions = new Set(items.flatMap((item) => (item.kind === 'system' ? item.text : [])));
  return { id: id ?? place, format, instructions: [...instructions].join('\n\n'), events, tools: tools ?? [] };
}
