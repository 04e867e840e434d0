import { Allowance } from '../../catalog/allowance';
import { readDocument } from '../../catalog/document';
import type { SourceFile } from '../../catalog/import';
import { MAX_FILE_BYTES, TOO_LARGE } from '../../catalog/limits';
import { InputError } from '../../support/errors';
import { isObject, type Json } from '../../support/json';
import { isArchive, unzipSamples } from './eval-archive';
import { isInspectLog } from './inspect';
import { checkRecords, MAX_RECORDS } from './limits';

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

/** A broken document may have more lines than a file may have records, so only as many are tried. */
function isJsonLines(lines: string[]): boolean {
  // An indented line of a broken document can be valid JSON too.
  const tried = lines.filter((line) => /^[[{]/.test(line)).slice(0, MAX_RECORDS);
  return tried.some((line) => 'value' in entryOf('', Buffer.from(line, 'latin1')));
}

function* entriesOfText({ name, bytes }: SourceFile): Generator<Entry> {
  const whole = entryOf('', bytes);
  if ('value' in whole) return yield whole;
  const lines = linesOf(bytes);
  const filled = lines.filter((line) => line.trim());
  // A broken document goes to the reader that names the line and the cause. That would take plain text for YAML.
  const isPlainText = /^[^[{`/\x80-\xff]/.test(filled[0]?.trim() ?? '');
  if (!isPlainText && !isJsonLines(filled)) return yield { place: '', value: readDocument(name, bytes) };
  checkRecords(name, filled.length);
  for (const [at, line] of lines.entries())
    if (line.trim()) yield entryOf(`line ${at + 1}`, Buffer.from(line, 'latin1'));
}

const isMessage = (value: Json): boolean => isObject(value) && 'role' in value && !('messages' in value);

const isItem = (value: Json): boolean => isObject(value) && 'type' in value && 'call_id' in value;

/** A list is one conversation's messages, or else many records. `count` hears how many before any is made. */
function opened(entry: Entry, count: (records: number) => void): Entry[] {
  const within = (list: Json[], noun: string): Entry[] => {
    count(list.length);
    return list.map((value, at) => ({ place: `${entry.place}${entry.place && ', '}${noun} ${at + 1}`, value }));
  };
  const value = 'value' in entry ? entry.value : null;
  if (isObject(value) && isInspectLog(value)) return within([value.samples ?? []].flat(), 'sample');
  if (Array.isArray(value) && !value.some(isMessage) && !value.some(isItem)) return within(value, 'item');
  count(1);
  if (!Array.isArray(value)) return [entry];
  const hasItems = value.some((item) => isObject(item) && !isMessage(item) && 'type' in item);
  return [{ place: entry.place, value: hasItems ? { input: value } : { messages: value } }];
}

/** Reads JSON, JSON Lines or a zipped log, whatever the file is called. One record at a time is held as parsed. */
export function* entriesOf(file: SourceFile): Generator<Entry> {
  const { name, bytes } = file;
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(`${name}: the file is ${TOO_LARGE}.`);
  const samples = isArchive(bytes) ? unzipSamples(name, bytes) : undefined;
  const allowance = new Allowance(`${name}: it holds`);
  for (const json of samples?.values() ?? [bytes]) allowance.spendOnJson(json);
  if (samples) {
    for (const [place, json] of samples) yield entryOf(place, json);
    return;
  }
  let records = 0;
  const count = (more: number): void => {
    records += more;
    checkRecords(name, records);
  };
  for (const entry of entriesOfText(file)) yield* opened(entry, count);
}
