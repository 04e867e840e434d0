import { decodeAsciiUrlEscapes, listEscapedForms } from '../support/credentials';
import { decodeReadableBlocks, rewriteReadableBlocks } from '../support/encoded-blocks';
import { assertDefined } from '../support/errors';
import { isJsonObject, type Json, listLeaves } from '../support/json';
import { toAlphanumeric } from '../support/text';
import type { RunEvent } from './events';
import { findPrivateValues, type PrivateValue, type PrivateValueKind } from './private-values';
import { createWholeWordReplacer } from './replace';

/** `personal` is credentials and personal details. */
export type MaskLevel = 'none' | 'credentials' | 'personal';

export interface MaskableTranscript {
  id?: string | number;
  instructions: string;
  events: readonly RunEvent[];
  tools?: Json[];
}

/** One transcript's pseudonyms. A value has the same one throughout, so provenance still holds. */
export interface TranscriptMask {
  text(text: string): string;
  /**
   * Masks an id or a tool's name. Only credentials are replaced, and not those that look like an ordinary word or
   * number.
   */
  name(name: string): string;
  /** Masks tool definitions. Free text goes through `text`; keys, names and types go through `name`. */
  definitions<T>(definitions: T): T;
  events(events: readonly RunEvent[]): RunEvent[];
  /** The transcript's credentials that a text holds, whatever the level. */
  findCredentials(text: string): string[];
}

const pad = (number: number, width: number): string => `${number}`.padStart(width, '0');

/** Each keeps the form of its kind, so that an address is still seen to be one. */
const PSEUDONYMS: Record<PrivateValueKind, (number: number) => string> = {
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
export const MASKED_SECRET = /^sk-masked-secret-\d+$/;
const ORDINARY_WORD_PATTERN = /^([\p{L}_]{0,15}|.{0,7})$/u;
const FREE_TEXT_KEY = /^(description|title|default|const|examples?)$/;

type TextMapper = (text: string, key?: string) => string;

/** `change` is given each key alone, and each value with its key. */
function mapTexts(value: Json, change: TextMapper, key?: string): Json {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, key));
  if (isJsonObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, item]) => [change(name), mapTexts(item, change, name)]),
    );
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const changed = change(`${value}`, key);
  return changed === `${value}` ? value : changed;
}

export const replaceSecretStandIns = (value: Json, replacement: string): Json =>
  mapTexts(value, function replace(text): string {
    return rewriteReadableBlocks(text.replace(/sk-masked-secret-\d+/g, replacement), replace);
  });

/** Maps the parts of an event that can hold real data. Changes are skipped, since the sandbox makes them up. */
function mapEvent(event: RunEvent, change: (value: Json) => Json, rename: (name: string) => Json): RunEvent {
  if (event.type === 'turn' || event.type === 'note') return { ...event, text: `${change(event.text)}` };
  if (event.type === 'call') return { ...event, tool: `${rename(event.tool)}`, arguments: change(event.arguments) };
  if (event.type === 'result')
    return {
      ...event,
      value: change(event.value),
      ...(event.otherText && { otherText: `${change(event.otherText)}` }),
    };
  if (event.type === 'decision')
    return {
      ...event,
      rulings: event.rulings.map((each) => (each.reason ? { ...each, reason: `${change(each.reason)}` } : each)),
    };
  if (event.type === 'unread') return { ...event, place: `${rename(event.place)}`, reason: `${change(event.reason)}` };
  return event.type === 'broke' ? { ...event, cause: `${change(event.cause)}` } : event;
}

/** A number is the same however it is spaced, but two addresses that differ by a dot are two people. */
export function normalisePrivateValue(value: string): string {
  const plain = decodeAsciiUrlEscapes(value);
  return plain.includes('@') ? plain.toLowerCase() : toAlphanumeric(plain);
}

/**
 * A pseudonym for each spelling of each value. Secrets that were masked before keep theirs. The first `skipped`
 * numbers are not used.
 */
function assignPseudonyms(found: readonly PrivateValue[], skipped: number): Map<string, string> {
  const taken = new Set(found.map(({ value }) => value).filter((value) => MASKED_SECRET.test(value)));
  const byKey = new Map([...taken].map((value) => [normalisePrivateValue(value), value]));
  const bySpelling = new Map<string, string>();
  let count = skipped;
  for (const { kind, value } of found) {
    const key = normalisePrivateValue(value);
    while (!byKey.has(key)) {
      const next = PSEUDONYMS[kind](++count);
      if (!taken.has(next)) byKey.set(key, next);
    }
    for (const spelling of listEscapedForms(value))
      bySpelling.set(spelling, assertDefined(byKey.get(key), 'a pseudonym'));
  }
  return bySpelling;
}

/** The readable base64 and hex blocks of a text, and those inside them. */
export const listEncodedTexts = (text: string): string[] =>
  decodeReadableBlocks(text).flatMap((decoded) => [decoded, ...listEncodedTexts(decoded)]);

/** The private values of a transcript in order of appearance, and whether it has encoded text, which may hold more. */
export function findMaskableValues(
  { id = '', instructions, events, tools = [] }: MaskableTranscript,
  level: MaskLevel,
): { found: PrivateValue[]; hasEncodedText: boolean } {
  const parts: Json[] = [instructions];
  const collect = (part: Json): Json => parts.push(part);
  for (const event of events) mapEvent(event, collect, collect);
  const decoded = listLeaves(parts).flatMap(({ value }) => listEncodedTexts(`${value}`));
  const found = findPrivateValues([...parts, tools, id, decoded], level === 'personal');
  return { found, hasEncodedText: decoded.length > 0 };
}

/** `secrets` are those that the text alone does not give away. */
export function createTranscriptMask(
  transcript: MaskableTranscript,
  level: MaskLevel,
  secrets: readonly string[] = [],
): TranscriptMask {
  const { found, hasEncodedText } = findMaskableValues(transcript, level);
  const given = secrets.map((value): PrivateValue => ({ kind: 'secret', value }));
  return createValueMask([...found, ...given], level, { hasEncodedText });
}

/** Pseudonyms are numbered in the order of `found`, after the `skipped` first numbers. */
export function createValueMask(
  found: readonly PrivateValue[],
  level: MaskLevel,
  { hasEncodedText = true, skipped = 0 } = {},
): TranscriptMask {
  const pseudonyms = assignPseudonyms(found, skipped);
  const swap = (value: string): string =>
    level === 'none' ? value : assertDefined(pseudonyms.get(value), 'a pseudonym');
  const credentials = found.flatMap(({ kind, value }) =>
    kind === 'secret' && !ORDINARY_WORD_PATTERN.test(value) ? listEscapedForms(value) : [],
  );
  const maskPlainText = createWholeWordReplacer(level === 'none' ? [] : [...pseudonyms.keys()], swap);
  const maskAllLayers = (within: string): string => rewriteReadableBlocks(maskPlainText(within), maskAllLayers);
  const text = hasEncodedText ? maskAllLayers : maskPlainText;
  const name = createWholeWordReplacer(level === 'none' ? [] : credentials, swap);
  const held: string[] = [];
  const note = createWholeWordReplacer(credentials, (value) => `${held.push(value)}`);
  return {
    text,
    name,
    definitions: <T>(definitions: T) =>
      mapTexts(definitions as Json, (each, key = '') => (FREE_TEXT_KEY.test(key) ? text : name)(each)) as T,
    events: (all) => all.map((event) => mapEvent(event, (value) => mapTexts(value, text), name)),
    findCredentials: (within) => {
      note(within);
      return held.splice(0);
    },
  };
}

export function applyTranscriptMask<T extends MaskableTranscript>(transcript: T, mask: TranscriptMask): T {
  const { id, instructions, events, tools } = transcript;
  return {
    ...transcript,
    ...(typeof id === 'string' && { id: mask.name(id) }),
    ...(tools && { tools: mask.definitions(tools) }),
    instructions: mask.text(instructions),
    events: mask.events(events),
  };
}

export const maskTranscript = <T extends MaskableTranscript>(transcript: T, level: MaskLevel = 'personal'): T =>
  level === 'none' ? transcript : applyTranscriptMask(transcript, createTranscriptMask(transcript, level));
