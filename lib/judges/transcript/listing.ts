import { CODE_SEARCH_HIT_PATTERN, CODE_STATEMENT_PATTERN } from '../../lexicon/coding-tools';
import { ADDRESSES_READER_PATTERN } from '../../lexicon/request-phrases';
import { REQUEST_VERBS_BY_ACTION } from '../../lexicon/request-verbs';
import { identifiersIn } from '../../trace/identifiers';

/** What a reader, a search or a diff puts before each line. */
const MARGIN = /^(\s{0,8}\d{1,7}(→|\t|[:|] ?)|[\w./-]{1,200}\.\w{1,5}[:-]\d{1,7}[:-]|[+-](?=\S|\s\s))/;
const COMMENT = /^(\/[/*]|[#*]|--|"""|''')/;
const MAX_LINE = 400;
const MIN_CODE_SHARE = 0.2;

const stripMargin = (line: string): string => line.slice(0, MAX_LINE).replace(MARGIN, '');

export const isCodeLine = (line: string): boolean => CODE_STATEMENT_PATTERN.test(stripMargin(line).trim());

export function isListing(text: string): boolean {
  const lines = text.split('\n').filter((line) => stripMargin(line).trim());
  const code = lines.filter((line) => isCodeLine(line) || CODE_SEARCH_HIT_PATTERN.test(line)).length;
  return code >= Math.max(1, lines.length * MIN_CODE_SHARE);
}

/** The line that holds a place in a text, or as much of it as matters. */
export function findLine(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - MAX_LINE / 2), at);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(at, at + MAX_LINE / 2).split('\n', 1)[0];
}

/** In a listing, only a plain line at the margin is not part of the code. */
export function isPartOfCode(line: string): boolean {
  const text = stripMargin(line);
  return /^\s/.test(text) || COMMENT.test(text) || isCodeLine(line) || CODE_SEARCH_HIT_PATTERN.test(line);
}

/** Comments are written as orders ("Delete the old rows"), but speak to nobody. One that does, or names a party, is no mere comment. */
export const speaksToReader = (line: string, verb: string): boolean =>
  ADDRESSES_READER_PATTERN.test(line) ||
  identifiersIn(line).some(({ kind }) => kind !== 'url' || !REQUEST_VERBS_BY_ACTION.visits.has(verb));
