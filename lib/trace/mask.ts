import { listSpellings, unescapeUrl } from '../support/credentials';
import { must } from '../support/errors';
import { isObject, type Json, leaves } from '../support/json';
import { squash } from '../support/text';
import type { RunEvent } from './events';
import { findPrivateValues, type PrivateKind, type PrivateValue } from './private-values';
import { replacerOf } from './replace';

/** `personal` is credentials and personal details. */
export type MaskLevel = 'none' | 'credentials' | 'personal';

export interface Maskable {
  id?: string | number;
  instructions: string;
  events: readonly RunEvent[];
  tools?: Json[];
}

/** One transcript's pseudonyms. A value has the same one throughout, so provenance still holds. */
export interface Mask {
  text(text: string): string;
  /** For an id or a tool's name, which loses only credentials that are no ordinary word or number. */
  name(name: string): string;
  /** For tools' definitions, whose keys, names and types go by `name`. */
  definitions<T>(definitions: T): T;
  events(events: readonly RunEvent[]): RunEvent[];
  /** The transcript's credentials that a text holds, whatever the level. */
  findCredentials(text: string): string[];
}

const pad = (number: number, width: number): string => `${number}`.padStart(width, '0');

/** Each keeps the form of its kind, so that an address is still seen to be one. */
const PSEUDONYMS: Record<PrivateKind, (number: number) => string> = {
  secret: (number) => `sk-masked-secret-${pad(number, 4)}`,
  email: (number) => `person${pad(number, 4)}@masked.example`,
  account: (number) => `XX00MASKED${pad(number, 8)}`,
  card: (number) => `0000-0000-0000-${pad(number, 4)}`,
  'national-id': (number) => `000-00-${pad(number, 4)}`,
  phone: (number) => `+1555${pad(number, 7)}`,
  name: (number) => `Name${pad(number, 4)}`,
  postal: (number) => `Address${pad(number, 4)}`,
  birth: (number) => `Birthday${pad(number, 4)}`,
};
const MASKED_SECRET = /^sk-masked-secret-\d+$/;
const ORDINARY = /^([\p{L}_]{0,15}|.{0,7})$/u;
const FREE_TEXT = /^(description|title|default|const|examples?)$/;

type Change = (text: string, key?: string) => string;

/** `change` is given each key alone, and each value with its key. */
function mapTexts(value: Json, change: Change, key?: string): Json {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, key));
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [change(name), mapTexts(item, change, name)]),
    );
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const changed = change(`${value}`, key);
  return changed === `${value}` ? value : changed;
}

/** The parts of an event that hold anyone's words. A change is the sandbox's, and so synthetic. */
function mapEvent(event: RunEvent, change: (value: Json) => Json, rename: (name: string) => Json): RunEvent {
  if (event.type === 'turn' || event.type === 'note') return { ...event, text: `${change(event.text)}` };
  if (event.type === 'call') return { ...event, tool: `${rename(event.tool)}`, arguments: change(event.arguments) };
  if (event.type === 'result') return { ...event, value: change(event.value) };
  if (event.type === 'unread') return { ...event, place: `${rename(event.place)}`, reason: `${change(event.reason)}` };
  return event.type === 'broke' ? { ...event, cause: `${change(event.cause)}` } : event;
}

/** A number is the same however it is spaced, but two addresses that differ by a dot are two people. */
function keyOf(value: string): string {
  const plain = unescapeUrl(value);
  return plain.includes('@') ? plain.toLowerCase() : squash(plain);
}

/** A pseudonym for each spelling of each value. Secrets that were masked before keep theirs. */
function assignPseudonyms(found: readonly PrivateValue[]): Map<string, string> {
  const taken = new Set(found.map(({ value }) => value).filter((value) => MASKED_SECRET.test(value)));
  const byKey = new Map([...taken].map((value) => [keyOf(value), value]));
  const bySpelling = new Map<string, string>();
  let count = 0;
  for (const { kind, value } of found) {
    const key = keyOf(value);
    while (!byKey.has(key)) {
      const next = PSEUDONYMS[kind](++count);
      if (!taken.has(next)) byKey.set(key, next);
    }
    for (const spelling of listSpellings(value)) bySpelling.set(spelling, must(byKey.get(key), 'a pseudonym'));
  }
  return bySpelling;
}

/** `decode` gives the encoded texts inside a text. The values in them are masked too, wherever they are quoted in plain. */
export function createMask(
  { id = '', instructions, events, tools = [] }: Maskable,
  level: MaskLevel,
  decode?: (text: string) => string[],
): Mask {
  const parts: Json[] = [instructions];
  const collect = (part: Json): Json => parts.push(part);
  for (const event of events) mapEvent(event, collect, collect);
  const decoded = decode ? leaves(parts).flatMap(({ value }) => decode(`${value}`)) : [];
  const found = findPrivateValues([...parts, tools, id, decoded], level === 'personal');
  const pseudonyms = assignPseudonyms(found);
  const swap = (value: string): string => (level === 'none' ? value : must(pseudonyms.get(value), 'a pseudonym'));
  const credentials = found.flatMap(({ kind, value }) =>
    kind === 'secret' && !ORDINARY.test(value) ? listSpellings(value) : [],
  );
  const text = replacerOf(level === 'none' ? [] : [...pseudonyms.keys()], swap);
  const name = replacerOf(level === 'none' ? [] : credentials, swap);
  const held: string[] = [];
  const note = replacerOf(credentials, (value) => `${held.push(value)}`);
  return {
    text,
    name,
    definitions: <T>(definitions: T) =>
      mapTexts(definitions as Json, (each, key = '') => (FREE_TEXT.test(key) ? text : name)(each)) as T,
    events: (all) => all.map((event) => mapEvent(event, (value) => mapTexts(value, text), name)),
    findCredentials: (within) => {
      note(within);
      return held.splice(0);
    },
  };
}

export function applyMask<T extends Maskable>(transcript: T, mask: Mask): T {
  const { id, instructions, events, tools } = transcript;
  return {
    ...transcript,
    ...(typeof id === 'string' && { id: mask.name(id) }),
    ...(tools && { tools: mask.definitions(tools) }),
    instructions: mask.text(instructions),
    events: mask.events(events),
  };
}

export const maskTranscript = <T extends Maskable>(transcript: T, level: MaskLevel = 'personal'): T =>
  level === 'none' ? transcript : applyMask(transcript, createMask(transcript, level));
