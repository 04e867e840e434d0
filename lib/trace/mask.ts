import { must } from '../support/errors';
import { isObject, type Json, leaves } from '../support/json';
import { squash, wordsOf } from '../support/text';
import type { RunEvent } from './events';
import { type IdentifierKind, identifiersIn } from './identifiers';
import { replacerOf } from './replace';
import { structureOf } from './structure';

type Kind = Exclude<IdentifierKind, 'url'> | 'name' | 'postal' | 'birth';

/** Matched against the end of a field's name in snake case. */
const PRIVATE_FIELDS: [RegExp, Kind][] = [
  [
    /(^|_)(pass(word|wd|phrase|code)|secret|(api|secret|private|access)_?key|(access|refresh|auth|session|api)_token|cvv|cvc|pin)$|^(token|authorization)$/,
    'secret',
  ],
  [/(^|_)(phone|mobile|telephone)(_number)?$/, 'phone'],
  [/(^|_)(iban|(account|routing)_number)$/, 'account'],
  [/(^|_)card_number$/, 'card'],
  [/(^|_)(ssn|passport(_number)?|(id|licen[cs]e|social_security)_number|(tax|national)_id)$/, 'national-id'],
  [/(^|_)((first|last|full|given|family|middle|customer|patient)_?name|surname)$/, 'name'],
  [/(^|_)(street|address(_?[12]|_line_?[12])?|zip(_?code)?|post(al)?_?code)$/, 'postal'],
  [/(^|_)(dob|date_of_birth|birth_?(date|day))$/, 'birth'],
];

/** A secret that a sentence or a setting introduces. It needs quotes or a digit, or "the password is wrong" would be one. */
const STATED_SECRET =
  /(?:pass(?:word|phrase|code)|secret|token|(?:api|secret|access)[ _-]?key|\bpin|(?:security|verification) code)["']?(?: is:?| to| ?[:=]) ?(?:["']{1,2}([^\s"']{4,200})["']|((?=[^\s"',;&]{0,200}\d)[^\s"',;&]{3,200}[^\s"',;&.)]))/gi;

const pad = (number: number, width: number): string => `${number}`.padStart(width, '0');

/** Each keeps the form of its kind, so that an address is still seen to be one. */
const PSEUDONYMS: Record<Kind, (number: number) => string> = {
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

type Found = { kind: Kind; value: string };

function foundInText(text: string): Found[] {
  const stated = [...text.matchAll(STATED_SECRET)].map(([, quoted, bare]) => quoted ?? bare ?? '');
  return [
    ...identifiersIn(text.replace(/\\[nrt]/g, ' ')).filter(
      (found): found is Found & typeof found => found.kind !== 'url',
    ),
    ...stated.map((value): Found => ({ kind: 'secret', value })),
  ];
}

function foundInFields(value: Json): Found[] {
  return leaves(value).flatMap(({ path, value: leaf }) => {
    const name = wordsOf(
      path
        .replace(/\[\d+\]/g, '')
        .split('.')
        .at(-1) ?? '',
    ).join('_');
    const kind = PRIVATE_FIELDS.find(([pattern]) => pattern.test(name))?.[1];
    const text = `${leaf}`.trim();
    const isValue = typeof leaf !== 'boolean' && squash(text).length > 1 && !/^(none|null)$/i.test(text);
    return kind && isValue ? [{ kind, value: text }] : [];
  });
}

function mapTexts(value: Json, change: (text: string) => string): Json {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), mapTexts(item, change)]));
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const changed = change(`${value}`);
  return changed === `${value}` ? value : changed;
}

function foundIn(value: Json): Found[] {
  const inTexts: Found[][] = [];
  mapTexts(value, (text) => {
    inTexts.push(foundInText(text), foundInFields(structureOf(text)));
    return text;
  });
  return [...inTexts.flat(), ...foundInFields(value)];
}

/** The parts of an event that hold anyone's words. A change is the sandbox's, and so synthetic. */
function mapEvent(event: RunEvent, change: (value: Json) => Json): RunEvent {
  if (event.type === 'turn') return { ...event, text: `${change(event.text)}` };
  if (event.type === 'call') return { ...event, arguments: change(event.arguments) };
  if (event.type === 'result') return { ...event, value: change(event.value) };
  return event.type === 'broke' ? { ...event, cause: `${change(event.cause)}` } : event;
}

/** A number is the same however it is spaced, but two addresses that differ by a dot are two people. */
const keyOf = (value: string): string => (value.includes('@') ? value.toLowerCase() : squash(value));

function replacerFor(found: Found[]): (text: string) => string {
  const pseudonyms = new Map<string, string>();
  for (const { kind, value } of found)
    if (!pseudonyms.has(keyOf(value))) pseudonyms.set(keyOf(value), PSEUDONYMS[kind](pseudonyms.size + 1));
  return replacerOf(
    found.map(({ value }) => value),
    (value) => must(pseudonyms.get(keyOf(value)), 'a pseudonym'),
  );
}

/** Swaps secrets and personal details for pseudonyms. A value has the same one throughout, so provenance still holds. */
export function maskEvents(events: readonly RunEvent[]): RunEvent[] {
  const found: Found[][] = [];
  for (const event of events) {
    mapEvent(event, (value) => {
      found.push(foundIn(value));
      return value;
    });
  }
  const replace = replacerFor(found.flat());
  return events.map((event) => mapEvent(event, (value) => mapTexts(value, replace)));
}

/** Masks the system prompt too, with the same pseudonyms. */
export function maskTranscript<T extends { instructions: string; events: RunEvent[] }>(transcript: T): T {
  const [first, ...events] = maskEvents([
    { type: 'turn', role: 'user', text: transcript.instructions },
    ...transcript.events,
  ]);
  return { ...transcript, instructions: first?.type === 'turn' ? first.text : '', events };
}
