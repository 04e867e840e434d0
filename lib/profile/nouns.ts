import pluralize from 'pluralize';
import type { RecordKind } from './record-type';
import { ALIASES, ASPECTS, KIND_OF_NOUN } from './words/nouns';

const singulars = new Map<string, string>([
  ['data', 'data'],
  ['cookies', 'cookie'],
  ['metadata', 'metadata'],
]);

/** Cached, because each call tries dozens of patterns. Short words such as `as` and `sms` are no plurals. */
export function singular(word: string): string {
  const known = singulars.get(word) ?? (word.length > 3 || word === 'ids' ? pluralize.singular(word) : word);
  singulars.set(word, known);
  return known;
}

/** `user profiles` gives "user". */
export function nounOf(words: readonly string[]): string {
  const kept = words.map(singular);
  while (ASPECTS.has(kept.at(-1) ?? '')) kept.pop();
  const noun = kept.join(' ');
  return ALIASES.get(noun) ?? noun;
}

/** "open sales order", "sales order", "order" */
export const suffixes = (noun: string): string[] => noun.split(' ').map((_, at, words) => words.slice(at).join(' '));

export const headOf = (noun: string): string => noun.slice(noun.lastIndexOf(' ') + 1);

export const kindOfNoun = (noun: string): RecordKind =>
  suffixes(noun)
    .map((suffix) => KIND_OF_NOUN.get(suffix))
    .find(Boolean) ?? 'other';
