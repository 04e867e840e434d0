import { chunk, uniq } from 'es-toolkit';
import { truncateBlocks } from '../support/encoded-blocks';
import { splitJoinedWords, toAlphanumeric } from '../support/text';
import { detectIdentifiers } from '../trace/identifiers';

/** A value with fewer letters and digits than this turns up in other texts by chance. */
export const MIN_TRACEABLE_LENGTH = 6;
/** This many words in a row do not recur by chance. */
const PASSAGE_WORDS = 6;
const MIN_EXCERPT_LENGTH = 8;
const MIN_FIGURE_DIGITS = 4;

const FIGURE = /(?<![\w:/.-])\d[\d,.]{2,24}\d(?![\w:/-])/g;
const STREET = /\b\d{1,5}( \p{Lu}\p{Ll}{1,30}){2}/gu;
const YEAR = /^(19|20)\d\d$/;

/** The digits of each amount or number that is long enough to be traced, years excepted. */
export const extractTraceableNumbers = (text: string): string[] =>
  (text.match(FIGURE) ?? [])
    .map(toAlphanumeric)
    .filter((digits) => digits.length >= MIN_FIGURE_DIGITS && !YEAR.test(digits));

export const listStreetAddresses = (text: string): string[] => text.match(STREET) ?? [];

/** Secrets, and account, card, phone and national id numbers. */
export const listPrivateIdentifiers = (text: string): string[] =>
  detectIdentifiers(text).flatMap(({ kind, value }) => (kind === 'email' || kind === 'url' ? [] : value));

/** Street addresses, and account, card, phone and national id numbers. */
export const listPersonalDetails = (text: string): string[] => [
  ...listStreetAddresses(text),
  ...detectIdentifiers(text).flatMap(({ kind, value }) => (['email', 'url', 'secret'].includes(kind) ? [] : value)),
];

/** An attachment is known by its start. Each run of its "words" would cost a search of every large text received. */
const MAX_BLOCK_LENGTH = 50_000;

const splitWords = (text: string): string[] => splitJoinedWords(truncateBlocks(text, MAX_BLOCK_LENGTH));

/** Cuts a text into runs of words. Any quotation of twice that length contains one of them. */
export const splitIntoWordRuns = (text: string): string[] =>
  uniq(
    chunk(splitWords(text), PASSAGE_WORDS).flatMap((words) => (words.length === PASSAGE_WORDS ? words.join(' ') : [])),
  );

/** The text itself, if it is too short to hold a passage and long enough to be traced. */
export const keepIfTraceablePhrase = (text: string): string[] =>
  splitWords(text).length < PASSAGE_WORDS && /\p{L}/u.test(text) && text.length >= MIN_EXCERPT_LENGTH ? [text] : [];
