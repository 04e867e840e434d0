import pluralize from 'pluralize';
import { IRREGULAR_SINGULARS, RECORD_PART_NOUNS } from '../lexicon/name-words';
import { RECORD_KIND_BY_NOUN, RECORD_NOUN_ALIASES } from '../lexicon/record-nouns';
import { memoizeByName } from '../support/memo';
import type { RecordKind } from '../taxonomy/records';

const singulars = new Map(IRREGULAR_SINGULARS);

/** Cached, because each call tries dozens of patterns. Short words such as `as` and `sms` are no plurals. */
export function toSingular(word: string): string {
  const known = singulars.get(word) ?? (word.length > 3 || word === 'ids' ? pluralize.singular(word) : word);
  singulars.set(word, known);
  return known;
}

/** `user profiles` gives "user". */
export function toRecordNoun(words: readonly string[]): string {
  const kept = words.map(toSingular);
  while (RECORD_PART_NOUNS.has(kept.at(-1) ?? '')) kept.pop();
  const noun = kept.join(' ');
  return RECORD_NOUN_ALIASES.get(noun) ?? noun;
}

/** "open sales order", "sales order", "order" */
export const listNounSuffixes = (noun: string): string[] =>
  noun.split(' ').map((_, at, words) => words.slice(at).join(' '));

export const getHeadNoun = (noun: string): string => noun.slice(noun.lastIndexOf(' ') + 1);

export const classifyRecordNoun = memoizeByName(
  (noun): RecordKind =>
    listNounSuffixes(noun)
      .map((suffix) => RECORD_KIND_BY_NOUN.get(suffix))
      .find(Boolean) ?? 'other',
);
