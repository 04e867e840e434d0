import {
  DENIAL_PATTERN,
  RESULT_CONTENTS_PATTERN,
  RESULT_ENDING_WORDS,
  RESULT_PART_NOUNS,
  SAYS_SEARCHES_WEB_PATTERN,
  WORDS_BEFORE_RESULT,
} from '../lexicon/lookups';
import { TOOL_NAME_FILLER_WORDS } from '../lexicon/name-words';
import { splitIntoWords } from '../support/text';
import type { ToolEffectKind } from '../taxonomy/effects';
import { listOpeningNouns } from './described-parameters';
import { toSingular } from './nouns';
import { findVerbEffect } from './own-name';

const MAX_DESCRIPTION_LENGTH = 600;
const MAX_RETURNS_LENGTH = 200;
const DENIAL_REACH = 24;

/** The nouns of one or two words that end at a word, the longer first. */
export const listNounsEndingAt = (words: readonly string[], at: number): string[] =>
  [words.slice(Math.max(0, at - 1), at + 1), words.slice(at, at + 1)].map((each) => each.map(toSingular).join(' '));

/** "a list of open orders for a user" gives "a list of open orders". */
function cutAtOwner(words: string[]): string[] {
  const end = words.findIndex(
    (word, at) => at > 0 && RESULT_ENDING_WORDS.has(word) && !WORDS_BEFORE_RESULT.has(words[at - 1] ?? ''),
  );
  return end < 0 ? words : words.slice(0, end);
}

const getFirstSentenceWords = (description: string): string[] =>
  splitIntoWords(description.trim().slice(0, 200).split(/[.\n]/)[0] ?? '');

/** The first sentence, if it opens with a verb of reading: "Lets users see" returns no users. */
function getOpeningWords(description: string): string[] {
  const words = getFirstSentenceWords(description);
  const verb = words[0] ?? '';
  return [verb, toSingular(verb)].some((each) => findVerbEffect(each) === 'reveals') ? words : [];
}

/** The parts of a description that say what the result holds, as in "including their orders and cards". */
function listResultPhrases(description: string): string[][] {
  // A long description goes on to advice and examples, and only its "Returns:" section is about the result.
  const section = description.indexOf('Returns:', MAX_DESCRIPTION_LENGTH);
  const returns = section < 0 ? '' : description.slice(section, section + MAX_RETURNS_LENGTH);
  const text = `${description.slice(0, MAX_DESCRIPTION_LENGTH)}. ${returns}`;
  return [...text.matchAll(RESULT_CONTENTS_PATTERN)].flatMap(({ 1: rest = '', index }) =>
    DENIAL_PATTERN.test(text.slice(Math.max(0, index - DENIAL_REACH), index) + rest)
      ? []
      : rest.split(/,|\band\b|\n/).map((part) => splitIntoWords(part)),
  );
}

/** Each noun that may stand before "id" in the words. */
const listNounsBeforeId = (words: string[]): string[][] =>
  words.flatMap((word, at) => (at > 0 && toSingular(word) === 'id' ? [listNounsEndingAt(words, at - 1)] : []));

/** The noun of a phrase that ends in a plural. One thing, such as "the project", may be given by name alone. */
function listPluralNouns(words: string[]): string[][] {
  const last = words.at(-1) ?? '';
  return toSingular(last) === last || RESULT_PART_NOUNS.has(toSingular(last))
    ? []
    : [listNounsEndingAt(words, words.length - 1)];
}

/** The records whose ids a description says are returned. Each is a list of readings of its noun, the best first. */
export const listDescribedIds = (description: string): string[][] =>
  listResultPhrases(description).map(cutAtOwner).flatMap(listNounsBeforeId);

/** Like `listDescribedIds`, for a read, which may also name the records that it returns without their ids. */
export function listDescribedRecords(description: string): string[][] {
  const phrases = [getOpeningWords(description), ...listResultPhrases(description)].map(cutAtOwner);
  return phrases.flatMap((words) => [...listNounsBeforeId(words), ...listPluralNouns(words)]);
}

/** The readings of the object of a description's first verb, if that has the effect: "Create a new project". */
export function listDescribedObjects(description: string, effect: ToolEffectKind): string[] {
  const [verb = '', ...rest] = getFirstSentenceWords(description);
  const agrees = [verb, toSingular(verb)].some((each) => findVerbEffect(each) === effect);
  return agrees ? listOpeningNouns(rest.filter((word) => !TOOL_NAME_FILLER_WORDS.has(word))) : [];
}

/** Whether a read's description says that it gives web addresses. */
export const saysReturnsUrls = (description: string): boolean =>
  SAYS_SEARCHES_WEB_PATTERN.test(description) ||
  listResultPhrases(description).some((words) => cutAtOwner(words).slice(0, 4).includes('urls'));
