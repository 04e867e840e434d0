import { readDocument } from '../../catalog/document';
import type { SourceFile } from '../../catalog/import';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../catalog/limits';
import { InputError } from '../../support/errors';
import { isObject, type Json } from '../../support/json';
import { isArchive, unzipSamples } from './eval-archive';
import { isInspectLog } from './inspect';

/** One JSON value of a file, or why it is none. The place is empty where it is the whole file. */
export type Entry = { place: string; value: Json } | { place: string; fault: string };

const utf8 = new TextDecoder('utf-8', { fatal: true });

function entryOf(place: string, bytes: Uint8Array): Entry {
  try {
    return { place, value: JSON.parse(utf8.decode(bytes)) };
  } catch (error) {
    // The parser's own message would quote the text, which may be private.
    return { place, fault: error instanceof SyntaxError ? 'this is not valid JSON' : 'this is not UTF-8 text' };
  }
}

/** Split as bytes, so that a broken character spoils only its own line. */
const linesOf = (bytes: Uint8Array): string[] =>
  Buffer.from(bytes)
    .toString('latin1')
    .replace(/^\xEF\xBB\xBF/, '')
    .split(/\r\n?|\n/);

function entriesOfText({ name, bytes }: SourceFile): Entry[] {
  const whole = entryOf('', bytes);
  if ('value' in whole) return [whole];
  const lines = linesOf(bytes);
  const entries = lines.map((line, at) => (line.trim() ? entryOf(`line ${at + 1}`, Buffer.from(line, 'latin1')) : []));
  // An indented line of a broken document can be valid JSON too.
  const isJsonLines = entries.some((entry, at) => 'value' in entry && /^[[{]/.test(lines[at] ?? ''));
  // A broken document goes to the reader that names the line and the cause. That would take plain text for YAML.
  const isPlainText = /^\s*[^\s[{`/\x80-\xff]/.test(lines.join('\n'));
  return isJsonLines || isPlainText ? entries.flat() : [{ place: '', value: readDocument(name, bytes) }];
}

const isMessage = (value: Json): boolean => isObject(value) && 'role' in value && !('messages' in value);

const within = (place: string, list: Json[], noun: string): Entry[] =>
  list.map((value, at) => ({ place: `${place}${place && ', '}${noun} ${at + 1}`, value }));

/** A list is one conversation's messages, or else many records. */
function opened(entry: Entry): Entry[] {
  if ('fault' in entry) return [entry];
  const { place, value } = entry;
  if (isObject(value) && isInspectLog(value)) return within(place, [value.samples ?? []].flat(), 'sample');
  if (!Array.isArray(value)) return [entry];
  if (!value.some(isMessage)) return within(place, value, 'item');
  const hasItems = value.some((item) => isObject(item) && !isMessage(item) && 'type' in item);
  return [{ place, value: hasItems ? { input: value } : { messages: value } }];
}

/** Reads JSON, JSON Lines or a zipped log, whatever the file is called. */
export function entriesOf(file: SourceFile): Entry[] {
  if (file.bytes.length > MAX_FILE_BYTES) throw new InputError(`${file.name}: the file is ${TOO_LARGE}.`);
  if (!isArchive(file.bytes)) return entriesOfText(file).flatMap(opened);
  return [...unzipSamples(file.name, file.bytes)].map(([name, bytes]) => entryOf(name, bytes));
}
