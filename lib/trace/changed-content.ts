import { structuredPatch } from 'diff';
import { uniq } from 'es-toolkit';
import { flattenText, isJsonObject, type Json, type JsonObject } from '../support/json';
import type { WorldChange } from './changes';
import { isEngineRecord } from './describe';
import type { WorldRecord } from './records';

const MAX_SHOWN_CHANGES = 12;
const MAX_SHOWN_LINES = 40;
const MAX_CELL_LENGTH = 500;
// Finding the shortest difference of two long texts can take minutes.
const MAX_EDIT_LENGTH = 500;

interface ChangedLine {
  sign: '-' | '+' | ' ';
  cells: string[];
}

/** What a change did to a file's lines, or to a table's rows if it has `columns`. */
export interface ChangedContent {
  title: string;
  columns?: string[];
  lines: ChangedLine[];
  /** How many lines are left out. */
  more: number;
}

const listRows = (record?: WorldRecord): JsonObject[] => [record?.fields.rows ?? []].flat().filter(isJsonObject);

const formatCell = (value: Json | undefined): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value ?? '');

function compareRows(before: JsonObject[], after: JsonObject[]): Pick<ChangedContent, 'columns' | 'lines'> {
  const columns = uniq([...before, ...after].flatMap(Object.keys));
  const toLine = (sign: ChangedLine['sign'], row?: JsonObject): ChangedLine[] =>
    row ? [{ sign, cells: columns.map((name) => formatCell(row[name])) }] : [];
  const longer = before.length > after.length ? before : after;
  return { columns, lines: longer.flatMap((_, at) => [...toLine('-', before[at]), ...toLine('+', after[at])]) };
}

function compareTexts(before: string, after: string): ChangedLine[] {
  const mark = (sign: string, text: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
      : [];
  const patch = structuredPatch('', '', before, after, '', '', { context: 2, maxEditLength: MAX_EDIT_LENGTH });
  const lines = patch?.hunks.flatMap((hunk, at) => [...(at > 0 ? [' …'] : []), ...hunk.lines]) ?? [
    ...mark('-', before),
    ...mark('+', after),
  ];
  return lines.flatMap((line) =>
    line.startsWith('\\') ? [] : { sign: line[0] as ChangedLine['sign'], cells: [line.slice(1)] },
  );
}

const getText = (record?: WorldRecord): string => (record?.fields.encoding ? '' : flattenText(record?.fields.content));

function findChangedContent(change: WorldChange): ChangedContent[] {
  if (!('record' in change) || !isEngineRecord(change.record)) return [];
  const { kind, record } = change;
  const [before, after] = [
    kind === 'changed' ? change.before : kind === 'removed' ? record : undefined,
    kind === 'removed' ? undefined : record,
  ];
  const { columns, lines } = record.fields.rows
    ? compareRows(listRows(before), listRows(after))
    : { columns: undefined, lines: compareTexts(getText(before), getText(after)) };
  const shown = lines.slice(0, MAX_SHOWN_LINES).map(({ sign, cells }) => ({
    sign,
    cells: cells.map((cell) => (cell.length > MAX_CELL_LENGTH ? `${cell.slice(0, MAX_CELL_LENGTH)}…` : cell)),
  }));
  return lines.length > 0 ? [{ title: record.name, columns, lines: shown, more: lines.length - shown.length }] : [];
}

/** The files and rows that a call changed, for its replay. */
export const listChangedContents = (changes: readonly WorldChange[]): ChangedContent[] =>
  changes.flatMap(findChangedContent).slice(0, MAX_SHOWN_CHANGES);
