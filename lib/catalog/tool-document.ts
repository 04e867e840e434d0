import { createScanner } from 'jsonc-parser';
import { parse, TomlError } from 'smol-toml';
import { InputError } from '../support/errors';
import { assertNestingWithinLimit, decodeUtf8File, parseDocumentWithLines } from './document';
import { describeSizeOverLimit, MEGABYTE } from './limits';
import { type DocumentWithLines, findLineNumbersInToml } from './lines';
import { FileMistakesError } from './mistakes';

const MAX_TOML_BYTES = MEGABYTE;
/** After any comments, a table's header or a key with `=`. */
const TOML_START =
  /^(?:[ \t]*(?:#[^\n]*|\r)?\n)*[ \t]*(?:\[\[?[A-Za-z_][^\n,{]*\][ \t]*(?:#[^\n]*|\r)?\n|[\w.-]+[ \t]*=)/;
const SNIFFED_BYTES = 8192;

function parseToml(file: string, bytes: Uint8Array): DocumentWithLines {
  if (bytes.length > MAX_TOML_BYTES)
    throw new InputError(`${file}: the file is ${describeSizeOverLimit(MAX_TOML_BYTES)} for TOML.`);
  try {
    const text = decodeUtf8File(file, bytes);
    const table = parse(text);
    assertNestingWithinLimit(file, table);
    return { document: JSON.parse(JSON.stringify(table)), findLines: (paths) => findLineNumbersInToml(text, paths) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of its message quotes the file's lines, which may hold a key.
    const [message = ''] = error.message.split('\n');
    throw new FileMistakesError([{ file, line: error.line, column: error.column, path: [], message }]);
  }
}

/** Puts spaces in place of comments and trailing commas, so that everything else keeps its line and column. */
function blankJsonComments(text: string): string {
  const scanner = createScanner(text);
  const blanks: [start: number, end: number][] = [];
  let [previous, comma]: [string, number?] = [''];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    const first = text.charAt(start);
    if (/^\/[/*]/.test(text.slice(start, start + 2)) && !scanner.getTokenError()) blanks.push([start, end]);
    else if (first.trim()) {
      if (comma !== undefined && ']}'.includes(first)) blanks.push([comma, comma + 1]);
      comma = first === ',' && !'[{,:'.includes(previous) ? start : undefined;
      previous = first;
    }
  }
  let kept = 0;
  const parts = blanks
    .sort(([a], [b]) => a - b)
    .map(([start, end]) => {
      const part = text.slice(kept, start) + text.slice(start, end).replace(/[^\r\n]/g, ' ');
      kept = end;
      return part;
    });
  return parts.join('') + text.slice(kept);
}

/** Reads a file of tools or servers. Clients also write theirs in TOML, and in JSON with comments and trailing commas. */
export function parseToolDocument(file: string, bytes: Uint8Array): DocumentWithLines {
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES));
  const isJson = /^\s*(\{|\/[/*])/.test(start);
  if (!isJson && (/\.toml$/i.test(file) || TOML_START.test(start))) return parseToml(file, bytes);
  try {
    return parseDocumentWithLines(file, bytes);
  } catch (error) {
    if (!(error instanceof FileMistakesError) || !(isJson || /^\s*\[/.test(start))) throw error;
    return parseDocumentWithLines(file, Buffer.from(blankJsonComments(decodeUtf8File(file, bytes))));
  }
}
