import type { Graph } from '../../graph/graph';
import { findRecordLabelField, type RecordType } from '../../profile/record-type';
import type { JsonObject } from '../../support/json';
import { memoizeByName } from '../../support/memo';
import { toAlphanumeric } from '../../support/text';
import { type WrittenRecord, writtenRecordSchema } from '../format/records';

const toPlainName = memoizeByName(toAlphanumeric);

const HIDDEN_KEYS = new Set(Object.keys(writtenRecordSchema.shape));

/** What an agent can see of a written record. */
export const pickVisibleFields = (row: WrittenRecord): JsonObject =>
  Object.fromEntries(Object.entries(row).filter(([key]) => !HIDDEN_KEYS.has(key))) as JsonObject;

function findFirstValue(row: WrittenRecord, names: (string | undefined)[]): string | undefined {
  const keys = Object.keys(row).filter(
    (key) => !HIDDEN_KEYS.has(key) && typeof row[key] !== 'object' && row[key] !== '',
  );
  const key = names
    .map((name) => name && (keys.includes(name) ? name : keys.find((each) => toPlainName(each) === toPlainName(name))))
    .find(Boolean);
  return key ? String(row[key]) : undefined;
}

/** The value that the service's tools take to name the record. `at` is its place in its list. */
export function getWrittenRecordId(graph: Graph, typeId: string, row: WrittenRecord, at: number): string {
  if (row.$id !== undefined) return row.$id;
  if (row.$case !== undefined && row.id !== undefined) return String(row.id);
  const type = graph.types.get(typeId);
  const taken = type?.idParameters.map(({ name }) => name) ?? [];
  return findFirstValue(row, [type?.idField, `${type?.noun}_id`, ...taken, 'id', 'key', 'name']) ?? String(at + 1);
}

export const findWrittenRecordName = (type: RecordType | undefined, row: WrittenRecord): string | undefined =>
  row.$name ?? findFirstValue(row, ['name', 'title', type && findRecordLabelField(type)?.name]);
