import { CsvError, type Info, parse } from 'csv-parse/sync';
import { maxBy, uniq } from 'es-toolkit';
import { decodeUtf8File } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import { describeCountOverLimit } from '../../catalog/limits';
import type { DocumentWithLines } from '../../catalog/lines';
import { type FileMistake, FileMistakesError, quoteFileText } from '../../catalog/mistakes';
import type { Graph } from '../../graph/graph';
import type { ProfileParameter } from '../../profile/profile';
import type { RecordType } from '../../profile/record-type';
import { InputError } from '../../support/errors';
import type { Json } from '../../support/json';
import { formatCount, toAlphanumeric } from '../../support/text';
import { MAX_WORLD_RECORDS } from '../format/world';

const MAX_COLUMNS = 500;
const MAX_MISTAKES = 100;
const DELIMITERS = [',', ';', '\t'];

type Cell = { value?: Json; fault?: string };
type CellReader = (text: string) => Cell;

const SWITCHES = new Map([
  ...['true', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'no', '0'].map((word) => [word, false] as const),
]);

function readNumber(text: string): Cell {
  if (!text) return { value: null };
  // Leading zeros and long runs of digits mark a code, whatever the tool's schema calls it.
  if (/^(0\d+|\d{16,})$/.test(text)) return { value: text };
  if (/^[+-]?(\d{1,15}(\.\d{0,30})?|\.\d{1,30})$/.test(text)) return { value: Number(text) };
  return { fault: 'is not a plain number. Write it like 1234.5, with no currency sign and no separator of thousands.' };
}

function readSwitch(text: string): Cell {
  const value = text ? SWITCHES.get(text.toLowerCase()) : null;
  return value === undefined ? { fault: 'must be true or false.' } : { value };
}

/** A cell is text, unless the record type or its tools know the field as a number, an amount or a switch. */
function pickCellReader(
  { fields, idField, idParameters }: RecordType,
  parameters: readonly ProfileParameter[],
  column: string,
): CellReader {
  if (column === '$readers' || column === '$absent')
    return (text) => ({ value: text ? text.split(/[\s,;]+/) : undefined });
  if (column.startsWith('$')) return (text) => ({ value: text || undefined });
  const isColumn = (name: string): boolean => toAlphanumeric(name) === toAlphanumeric(column);
  const field = fields.find(({ name }) => name === column) ?? fields.find(({ name }) => isColumn(name));
  const taken = parameters.filter(({ name }) => isColumn(name));
  const [agreed = 'string', ...others] = uniq(taken.map(({ shape }) => shape.type.replace('integer', 'number')));
  const isId =
    field?.link ||
    field?.meaning === 'postal' ||
    field?.meaning === 'phone' ||
    taken.some(({ record }) => record) ||
    [idField, 'id', ...idParameters.map(({ name }) => name)].some(isColumn);
  const type = field?.shape?.type ?? (field?.meaning === 'amount' ? 'number' : others.length > 0 ? 'string' : agreed);
  if (type === 'boolean') return readSwitch;
  return !isId && (type === 'number' || type === 'integer') ? readNumber : (value) => ({ value });
}

function parseRows(file: string, text: string): { cells: string[]; line: number }[] {
  const [header = ''] = text.trimStart().slice(0, 100_000).split('\n', 1);
  const unquoted = header.replace(/"[^"]*"/g, '');
  try {
    const rows = parse(text, {
      delimiter: maxBy(DELIMITERS, (each) => unquoted.split(each).length),
      info: true,
      trim: true,
      relax_column_count: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      to: MAX_WORLD_RECORDS + 2,
    }) as unknown as { record: string[]; info: Info }[];
    // The parser gives the line on which a row ends.
    return rows.map(({ record, info }) => ({
      cells: record,
      line: info.lines - record.join('').split('\n').length + 1,
    }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message =
      error.code === 'CSV_QUOTE_NOT_CLOSED'
        ? 'A quote that is opened on this line or before it is never closed.'
        : 'A cell that holds a quote must be inside quotes itself, with its own quotes doubled.';
    throw new FileMistakesError([{ file, line: Number(error.lines), path: [], message }]);
  }
}

function findHeaderFault(columns: string[], widest: number): string | undefined {
  const repeated = columns.find((name, at) => name && columns.indexOf(name) < at);
  if (repeated) return `Two columns are named ${quoteFileText(repeated)}.`;
  const unnamed = Array.from({ length: widest }, (_, at) => columns[at]).findIndex((name) => !name);
  if (unnamed >= 0)
    return `Column ${unnamed + 1} has no name. The first row must name every column, so remove any title above it.`;
  return undefined;
}

/** A record for each row below the first, which names the fields. */
export function parseRecordsCsv(graph: Graph, type: RecordType, { name: file, bytes }: InputFile): DocumentWithLines {
  const [header, ...rows] = parseRows(file, decodeUtf8File(file, bytes).replace(/\r\n?/g, '\n'));
  if (!header) throw new InputError(`${file}: the file is empty.`);
  const countFilled = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;
  const columns = header.cells.slice(0, countFilled(header.cells));
  const headerFault =
    columns.length > MAX_COLUMNS
      ? `It has ${describeCountOverLimit(MAX_COLUMNS, 'columns')}.`
      : findHeaderFault(
          columns,
          columns.length === 1 ? Math.min(2, countFilled(rows[0]?.cells ?? [])) : columns.length,
        );
  if (headerFault) throw new FileMistakesError([{ file, line: header.line, path: [], message: headerFault }]);

  const parameters = (graph.services.get(type.service)?.profiles ?? []).flatMap((profile) =>
    profile.record === type.id ? profile.parameters : [],
  );
  const readers = columns.map((column) => pickCellReader(type, parameters, column));
  const mistakes: FileMistake[] = [];
  const document = rows.map(({ cells, line }, row) => {
    const fail = (message: string): [] => {
      if (mistakes.length < MAX_MISTAKES) mistakes.push({ file, line, path: [row], message });
      return [];
    };
    if (cells.length < columns.length || countFilled(cells) > columns.length)
      return fail(
        `This row has ${formatCount(cells.length, 'cell')}, and line ${header.line} names ${formatCount(columns.length, 'column')}. A cell that holds a comma needs quotes around it.`,
      );
    const fields = columns.flatMap((column, at) => {
      const { value, fault } = readers[at]?.(cells[at] ?? '') ?? {};
      if (fault) return fail(`${quoteFileText(cells[at] ?? '')}, under ${quoteFileText(column)}, ${fault}`);
      return value === undefined ? [] : [[column, value] as const];
    });
    return Object.fromEntries(fields);
  });
  if (mistakes.length > 0) throw new FileMistakesError(mistakes);
  return { document, findLines: (paths) => paths.map(([row]) => rows[Number(row)]?.line ?? 1) };
}
