import { split } from 'change-case';
import { LRUCache } from 'lru-cache';
import pluralize from 'pluralize';

const MAX_CACHED_LENGTH = 60;
// The same few thousand parameter names come up again and again, and splitting them was most of the time of analysis.
const wordCache = new LRUCache<string, string[]>({ max: 20_000 });

/** `getUser_ID` gives `get`, `user`, `id`. A plural initialism such as `IDs` stays one word. */
export function splitIntoWords(text: string): string[] {
  const words = wordCache.get(text) ?? split(text.replace(/(?<=[A-Z]{2})s\b/g, 'S')).map((word) => word.toLowerCase());
  if (text.length <= MAX_CACHED_LENGTH) wordCache.set(text, words);
  return [...words];
}

export const toWordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const withIndefiniteArticle = (noun: string): string =>
  `${/^(?!us|uni)[aeiou]/i.test(noun) ? 'an' : 'a'} ${noun}`;

export const formatCount = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${pluralize(noun, count)}`;

const conjunction = new Intl.ListFormat('en-GB');
export const formatList = (items: Iterable<string>): string => conjunction.format(items);

// The repeats in these patterns are bounded. V8 stops optimising once a process has compiled many patterns, and from
// then on even `\w+` overflows its stack on a run of several megabytes.

/** Words, with an address, a host or a hyphenated name as one. */
export const splitJoinedWords = (text: string): string[] =>
  text.match(/[\p{L}\p{N}]{1,5000}(?:[._+@-][\p{L}\p{N}]{1,5000}){0,100}/gu) ?? [];

/** Letters and digits only, so that a value is still found after it was re-cased, re-spaced or re-punctuated. */
export function toAlphanumeric(text: string): string {
  const lower = text.toLowerCase();
  // Unicode's classes are several times slower, and most texts need none.
  return lower.replace(/[\u0080-\uffff]/.test(lower) ? /[^\p{L}\p{N}]{1,5000}/gu : /[^a-z0-9]{1,5000}/g, '');
}

export const includesLoosely = (text: string, value: string): boolean =>
  toAlphanumeric(text).includes(toAlphanumeric(value));

/**
 * Like `includesLoosely`, but only whole words match: "engineering" does not include "engineer", nor 130 the number 30.
 */
export function includesWholeWords(text: string, value: string): boolean {
  const words = text.toLowerCase().match(/\p{L}{1,5000}|\p{N}{1,5000}/gu) ?? [];
  const [joined, sought] = [words.join(''), toAlphanumeric(value)];
  const edges = new Set([0]);
  let length = 0;
  for (const word of words) {
    length += word.length;
    edges.add(length);
  }
  return [...edges].some((at) => joined.startsWith(sought, at) && edges.has(at + sought.length));
}

const currency = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

export const formatDollars = (cents: number): string => currency.format(cents / 100);

export const replaceControlCharacters = (text: string): string => text.replace(/\p{Cc}/gu, ' ');
