import { z } from 'zod';
import { parseDocumentWithLines } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import { describeCountOverLimit, FILE_TOO_LARGE_MESSAGE, MAX_FILE_BYTES } from '../../catalog/limits';
import type { DocumentWithLines, JsonPath } from '../../catalog/lines';
import { assertNoMistakes } from '../../catalog/mistakes';
import { checkAgainstSchema } from '../../catalog/schema-mistakes';
import { InputSizeBudget } from '../../catalog/size-budget';
import type { Graph } from '../../graph/graph';
import { InputError } from '../../support/errors';
import { isJsonObject, type Json } from '../../support/json';
import { findRecordTypeMistake } from '../checks/mistakes';
import { type WrittenRecord, writtenRecordSchema } from '../format/records';
import { MAX_WORLD_RECORDS } from '../format/world';
import { getWrittenRecordId } from '../setup/record-ids';
import { parseRecordsCsv } from './csv';

export const RECORDS_FILE_PATTERN = /\.(csv|tsv|json|jsonl|ndjson)$/i;

const rowsSchema = z.array(writtenRecordSchema);

interface Rows {
  rows: Json[];
  /** The way to a row, from the top of its file. */
  findPath(at: number): JsonPath;
  ids?: string[];
}

/** A list, a list under one key as in `{"orders": [...]}`, or records by their ids. Anything else is given as one row. */
function findRows(document: Json): Rows {
  if (Array.isArray(document)) return { rows: document, findPath: (at) => [at] };
  const entries = isJsonObject(document) ? Object.entries(document) : [];
  const [[key = '', only] = []] = entries;
  if (entries.length === 1 && Array.isArray(only)) return { rows: only, findPath: (at) => [key, at] };
  // One wrong entry among records is a mistake of its own.
  const keyed = entries.filter(([, value]) => isJsonObject(value));
  if (keyed.length * 2 <= entries.length) return { rows: [document], findPath: () => [] };
  const ids = entries.map(([id]) => id);
  return { rows: entries.map(([, row]) => row), findPath: (at) => ids.slice(at, at + 1), ids };
}

function findLayoutFault(document: Json, { rows }: Rows): string | undefined {
  if (rows.length > MAX_WORLD_RECORDS) return `It has ${describeCountOverLimit(MAX_WORLD_RECORDS, 'records')}.`;
  return rows[0] === document
    ? 'This is not a list of records, an object of records by their ids, or JSON Lines in a .jsonl file.'
    : undefined;
}

/** The records of one type in a CSV, JSON or JSON Lines file. Throws an `InputError` that names each mistake's line. */
export function parseRecordsFile(graph: Graph, typeId: string, file: InputFile): WrittenRecord[] {
  const { name, bytes } = file;
  const type = graph.types.get(typeId);
  if (!type) throw new InputError(findRecordTypeMistake(graph, typeId));
  if (!RECORDS_FILE_PATTERN.test(name))
    throw new InputError(`${name}: records are read from .csv, .tsv, .json and .jsonl files.`);
  if (bytes.length > MAX_FILE_BYTES) throw new InputError(`${name}: the file is ${FILE_TOO_LARGE_MESSAGE}.`);
  const [isTable, isLines] = [/\.[ct]sv$/i.test(name), /\.(jsonl|ndjson)$/i.test(name)];
  if (isTable) new InputSizeBudget(`${name}: it holds`).spend(countCells(bytes), bytes.length);
  const source: DocumentWithLines = isTable
    ? parseRecordsCsv(graph, type, file)
    : parseDocumentWithLines(name, bytes, () => false);
  const document = isLines && isJsonObject(source.document) ? [source.document] : source.document;
  const found = findRows(document);
  const fault = findLayoutFault(document, found);
  assertNoMistakes(name, source, fault ? [{ path: [], message: fault }] : (source.listMisreadings?.() ?? []));
  const { data = [], mistakes } = checkAgainstSchema(rowsSchema, found.rows, 'the file');
  assertNoMistakes(
    name,
    source,
    mistakes.map(({ path: [at, ...rest], message }) => ({ path: [...found.findPath(Number(at)), ...rest], message })),
  );
  return data.map((row, at) => {
    const id = found.ids?.[at];
    // With no place in the list to go by, an id that no field holds is never taken for one that a field does.
    return id === undefined || getWrittenRecordId(graph, typeId, row, Number.NaN) === id ? row : { $id: id, ...row };
  });
}

const SEPARATOR_BYTES = new Set(new TextEncoder().encode(',;\t\n'));

const countCells = (bytes: Uint8Array): number =>
  bytes.reduce((count, byte) => count + Number(SEPARATOR_BYTES.has(byte)), 0);
