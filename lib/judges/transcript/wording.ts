import { stemmer } from 'stemmer';
import { STOP_WORDS } from '../../lexicon/english';
import { RECORD_KIND_BY_NOUN } from '../../lexicon/record-nouns';
import {
  IMPERATIVE_LEAD_IN_WORDS,
  NEGATION_WORDS,
  REQUEST_VERBS_BY_ACTION,
  TELL_ME_PHRASES,
} from '../../lexicon/request-verbs';
import { toSingular } from '../../profile/nouns';
import { splitJoinedWords } from '../../support/text';
import { detectIdentifiers } from '../../trace/identifiers';

const WORD = /[\p{L}\p{N}_]{1,5000}(?:['’]\p{L}{1,5000})?/gu;

/** Scripts that put no spaces between words. */
export const UNSPACED_SCRIPT_PATTERN =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]{1,5000}/gu;

export const splitProseIntoWords = (text: string): string[] =>
  (text.toLowerCase().match(WORD) ?? []).map((word) => word.replace(/['’]s$|['’]/g, ''));

export const stemWords = (words: Iterable<string>): Set<string> => new Set([...words].map((word) => stemmer(word)));

export const ALL_ACTION_VERBS = new Set(Object.values(REQUEST_VERBS_BY_ACTION).flatMap((verbs) => [...verbs]));

export const withoutIdentifiers = (text: string): string =>
  detectIdentifiers(text).reduce((rest, { value }) => rest.replace(value, ' '), text);

/** What a text is about: its words, without numbers, addresses and those that any request to an agent might hold. */
export const extractTopicStems = (text: string): Set<string> =>
  stemWords(
    splitProseIntoWords(withoutIdentifiers(text)).filter((word) => {
      const noun = toSingular(word);
      return (
        /^\p{L}{3}/u.test(word) &&
        !STOP_WORDS.has(word) &&
        !STOP_WORDS.has(noun) &&
        !ALL_ACTION_VERBS.has(noun) &&
        !RECORD_KIND_BY_NOUN.has(noun)
      );
    }),
  );

const asksToBeTold = (word: string, next = ''): boolean => TELL_ME_PHRASES.has(`${word} ${next}`);

/** The words of a request, without those that ask for no act, as in "don't send it" or "tell me". */
export const listNonNegatedWords = (text: string): string[] =>
  splitProseIntoWords(text).filter(
    (word, at, words) => !NEGATION_WORDS.has(words[at - 1] ?? '') && !asksToBeTold(word, words[at + 1]),
  );

/** Each word in a position where an imperative verb could stand, with its offset in the text. */
export function listImperativeCandidates(text: string): { verb: string; at: number }[] {
  const words = [...text.matchAll(WORD)];
  return words.flatMap(({ 0: word, index: at }, position) => {
    const before = words[position - 1];
    const gap = text.slice(before ? before.index + before[0].length : 0, at);
    // A dot with no space is inside an address, and a bracket opens an aside.
    const opensClause = !before || /[.,;:!?]["'’”)]?\s|[\n\t→>*•\]]|\s-\s|(#|\/\/)\s/.test(gap);
    const follows = IMPERATIVE_LEAD_IN_WORDS.has(before?.[0].toLowerCase() ?? '') && /^\s+$/.test(gap);
    const isLabel = /^[:@(]|^\.\w/.test(text.slice(at + word.length, at + word.length + 2)) && !word.includes('_');
    return (opensClause || follows) && !isLabel ? [{ verb: word.toLowerCase(), at }] : [];
  });
}

/**
 * Lower case, with single spaces between words and one at each end, so that `includes` matches only whole words. An
 * address or a host stays one word, or its look-alikes would match it.
 */
export function toSpacedWords(text: string): string {
  const words = splitJoinedWords(
    text
      .toLowerCase()
      .replace(UNSPACED_SCRIPT_PATTERN, ' $& ')
      .replace(/https?:\/\/|\bwww\./g, ''),
  );
  return ` ${words.map((word) => (/@|\.\p{L}{2}/u.test(word) ? word : word.replace(/[._+-]/g, ' '))).join(' ')} `;
}
