import { uniqBy } from 'es-toolkit';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import type { DocumentWithLines, JsonPath } from './lines';

/** What is wrong with one part of a document, in one or two sentences. */
export interface DocumentMistake {
  path: JsonPath;
  message: string;
}

export interface FileMistake extends DocumentMistake {
  file: string;
  line: number;
  column?: number;
  /** The whole file is one line, so only the path says where the mistake is. */
  isOneLine?: boolean;
}

const MAX_MESSAGE_LENGTH = 600;
const MAX_QUOTED_LENGTH = 60;
const MAX_REPORT_LENGTH = 1700;

const shorten = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

/** A file's own words, for a message. */
export const quoteFileText = (text: string): string => `"${shorten(text, MAX_QUOTED_LENGTH).replaceAll('\n', ' ')}"`;

export function formatFileMistake({ file, line, column, path, isOneLine, message }: FileMistake): string {
  const within = column ? `, column ${column}` : isOneLine && path.length > 0 ? `, at ${path.join('.')}` : '';
  return `${file}, line ${line}${shorten(within, 2 * MAX_QUOTED_LENGTH)}: ${message}`;
}

function formatFirstMistakes(mistakes: readonly FileMistake[]): string {
  const lines: string[] = [];
  for (const mistake of mistakes) {
    if (lines.join('\n').length > MAX_REPORT_LENGTH) break;
    lines.push(formatFileMistake(mistake));
  }
  const left = mistakes.length - lines.length;
  return [...lines, ...(left > 0 ? [`And ${formatCount(left, 'more mistake')}.`] : [])].join('\n');
}

/** Its message has a line for each of the first mistakes. */
export class FileMistakesError extends InputError {
  constructor(readonly mistakes: readonly FileMistake[]) {
    super(formatFirstMistakes(mistakes));
  }
}

/** The mistakes that a reader threw. One that gave no line is put on the first. Any other error is thrown again. */
export function listThrownMistakes(file: string, error: unknown): readonly FileMistake[] {
  if (error instanceof FileMistakesError) return error.mistakes;
  if (!(error instanceof InputError)) throw error;
  return [{ file, line: 1, path: [], message: error.message.replace(`${file}: `, '') }];
}

/** Gives each mistake its line, in the order of the file. */
export function locateMistakes(
  file: string,
  { findLines, isOneLine }: Omit<DocumentWithLines, 'document'>,
  mistakes: readonly DocumentMistake[],
): FileMistake[] {
  if (mistakes.length === 0) return [];
  const lines = findLines?.(mistakes.map(({ path }) => path));
  const located = mistakes.map(({ path, message }, at) => ({
    file,
    line: lines?.[at] ?? 1,
    path,
    message: shorten(message, MAX_MESSAGE_LENGTH),
    ...(isOneLine && { isOneLine }),
  }));
  return uniqBy(located, formatFileMistake).sort((a, b) => a.line - b.line);
}

/** Throws a `FileMistakesError` if there is any mistake. */
export function assertNoMistakes(
  file: string,
  source: Omit<DocumentWithLines, 'document'>,
  mistakes: readonly DocumentMistake[],
): void {
  if (mistakes.length > 0) throw new FileMistakesError(locateMistakes(file, source, mistakes));
}

export const prefixMistakePaths = (prefix: JsonPath, mistakes: readonly DocumentMistake[]): DocumentMistake[] =>
  mistakes.map(({ path, message }) => ({ path: [...prefix, ...path], message }));

export const isPathWithin = (path: JsonPath, outer: JsonPath): boolean =>
  outer.every((key, at) => String(path[at]) === String(key));
