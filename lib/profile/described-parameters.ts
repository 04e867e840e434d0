import { NOUN_PHRASE_ENDING_WORDS } from '../lexicon/lookups';
import { KEY_OF_RECORD_PATTERN, RECORD_BEFORE_KEY_PATTERN } from '../lexicon/parameter-descriptions';
import { splitIntoWords } from '../support/text';
import { listNounSuffixes, toSingular } from './nouns';

const MAX_DESCRIPTION_LENGTH = 120;
const MAX_NOUN_WORDS = 4;

/** The readings of the noun that the words open with, the longest first: "open order to cancel" may be an "order". */
export function listOpeningNouns(words: readonly string[]): string[] {
  const end = words.findIndex((word) => NOUN_PHRASE_ENDING_WORDS.has(word));
  const noun = (end < 0 ? words : words.slice(0, end)).map(toSingular);
  return noun.length === 0 || noun.length > MAX_NOUN_WORDS ? [] : listNounSuffixes(noun.join(' '));
}

/** The readings of what a description opens by calling its value: "The origin airport in three letters". */
export const listCalledNouns = (description: string): string[] =>
  listOpeningNouns(splitIntoWords(description.slice(0, MAX_DESCRIPTION_LENGTH).split(/[.,;:(]/)[0] ?? ''));

/** The records that a parameter's description may say it picks: "Symbol of the stock to sell", "The stock symbol". */
export function listPickedNouns(description: string): string[] {
  const text = description.slice(0, MAX_DESCRIPTION_LENGTH).trim();
  const noun = text.match(KEY_OF_RECORD_PATTERN)?.[1] ?? text.match(RECORD_BEFORE_KEY_PATTERN)?.[1] ?? '';
  return listOpeningNouns(splitIntoWords(noun));
}
