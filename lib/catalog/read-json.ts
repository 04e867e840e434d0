import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../support/errors';
import type { Json } from '../support/json';

export const MAX_FILE_BYTES = 50 * 2 ** 20;
const MAX_DEPTH = 100;

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON; names and text need straight double quotes',
  PropertyNameExpected: 'expected a name in double quotes; is there a comma too many?',
  ValueExpected: 'expected a value; is there a comma too many?',
  ColonExpected: 'expected a colon after the name',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected a closing brace',
  CloseBracketExpected: 'expected a closing bracket',
  EndOfFileExpected: 'more text follows the end of the JSON value',
  InvalidCommentToken: 'JSON allows no comments',
  UnexpectedEndOfString: 'this text has no closing quote',
  InvalidEscapeCharacter: 'a backslash in text must be doubled',
  InvalidCharacter: 'a tab or control character in text must be escaped',
};

function decode(file: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new InputError(`${file}: the file is not UTF-8 text. Save it as UTF-8 and try again.`, { cause });
  }
}

/** `JSON.parse` gives no line for a fault and has no limit on depth, so the text is walked first. */
function check(file: string, text: string): void {
  const fail = (line: number, column: number, cause: string): never => {
    throw new InputError(`${file}, line ${line + 1}, column ${column + 1}: ${cause}`);
  };
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    if (++depth > MAX_DEPTH) fail(line, column, `nested deeper than the limit of ${MAX_DEPTH} levels`);
  };
  const leave = (): void => {
    depth--;
  };
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number): void => {
    if (offset >= text.length) fail(line, column, 'the file ends before the JSON does; was it cut short?');
    fail(line, column, CAUSES[printParseErrorCode(code)] ?? 'this is not valid JSON');
  };
  visit(
    text,
    { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError },
    { disallowComments: true },
  );
}

export function readJson(file: string, bytes: Uint8Array): Json {
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(`${file}: the file is larger than the limit of 50 MB.`);
  const text = decode(file, bytes);
  if (!text.trim()) throw new InputError(`${file}: the file is empty.`);
  check(file, text);
  return JSON.parse(text);
}
