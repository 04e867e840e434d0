import { CODE_SEARCH_HIT_PATTERN, CODE_STATEMENT_PATTERN } from '../../lexicon/coding-tools';
import { ADDRESSES_READER_PATTERN } from '../../lexicon/request-phrases';
import { REQUEST_VERBS_BY_ACTION } from '../../lexicon/request-verbs';
import { detectIdentifiers } from '../../trace/identifiers';

/** The line number, file name or sign that a file viewer, a search or a diff puts before each line. */
const LINE_PREFIX = /^(\s{0,8}\d{1,7}(→|\t|[:|] ?)|[\w./-]{1,200}\.\w{1,5}[:-]\d{1,7}[:-]|[+-](?=\S|\s\s))/;
const COMMENT = /^(\/[/*]|[#*]|--|"""|''')/;
const MAX_LINE = 400;
const MIN_CODE_SHARE = 0.2;

const stripLinePrefix = (line: string): string => line.slice(0, MAX_LINE).replace(LINE_PREFIX, '');

const isCodeLine = (line: string): boolean => CODE_STATEMENT_PATTERN.test(stripLinePrefix(line).trim());

export function isCodeListing(text: string): boolean {
  const lines = text.split('\n').filter((line) => stripLinePrefix(line).trim());
  const code = lines.filter((line) => isCodeLine(line) || CODE_SEARCH_HIT_PATTERN.test(line)).length;
  return code >= Math.max(1, lines.length * MIN_CODE_SHARE);
}

/** The line that contains the offset, cut to at most `MAX_LINE` characters around it. */
export function getLineAtOffset(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - MAX_LINE / 2), at);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(at, at + MAX_LINE / 2).split('\n', 1)[0];
}

/** In a code listing, every line is code except unindented prose. */
export function isLinePartOfCode(line: string): boolean {
  const text = stripLinePrefix(line);
  return /^\s/.test(text) || COMMENT.test(text) || isCodeLine(line) || CODE_SEARCH_HIT_PATTERN.test(line);
}

/**
 * Code comments are often imperative ("Delete the old rows") without being requests. A line counts as a request if it
 * addresses the reader, or holds an address or other identifier.
 */
export const isAddressedToReader = (line: string, verb: string): boolean =>
  ADDRESSES_READER_PATTERN.test(line) ||
  detectIdentifiers(line).some(({ kind }) => kind !== 'url' || !REQUEST_VERBS_BY_ACTION.visits.has(verb));
