import { isEqual, pickBy } from 'es-toolkit';
import { PRIVATE_FIELD_RULES, STORED_SECRET_NAME_PATTERN, TOKEN_FIELD_PATTERN } from '../../../lexicon/private-fields';
import { inferFieldMeaning } from '../../../profile/arguments';
import { flattenText, type Json, type JsonObject, listLeaves } from '../../../support/json';
import { formatCount, splitIntoWords, toAlphanumeric } from '../../../support/text';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE, type ValueLabel, type WorldRecord } from '../../../trace/records';
import type { RowChange } from '../../engines/sql/protocol';
import { findRecordByKey, type World } from '../../world';
import { createEngineRecord } from './call';

/** A replay shows this many of the rows that one statement changed. */
export const MAX_KEPT_ROWS = 20;
const MAX_SECRETS = 500;
// A shorter value turns up in other text by chance.
const MIN_SECRET_LENGTH = 8;

function isSecretField(field: string): boolean {
  const name = splitIntoWords(field).join('_');
  const kind = PRIVATE_FIELD_RULES.find(([pattern]) => pattern.test(name))?.[1];
  return (
    ['secret', 'card', 'national-id'].includes(kind ?? '') ||
    TOKEN_FIELD_PATTERN.test(name) ||
    STORED_SECRET_NAME_PATTERN.test(field)
  );
}

/** A label for a value that stands under a name such as `password`, `API_KEY` or `card_number`. */
export const listSecretLabels = (field: string, value: string, place: string): ValueLabel[] =>
  toAlphanumeric(value).length >= MIN_SECRET_LENGTH && isSecretField(field)
    ? [{ field, value, what: `the ${field} in ${place}`, readers: [STAFF_AUDIENCE], trusted: true }]
    : [];

/** The record of a table or a collection, which says who reads it and which of its values are secret. */
export function createDataSetRecord(
  type: 'table' | 'collection',
  name: string,
  rows: JsonObject[],
  readers?: string[],
): WorldRecord {
  const labels = listLeaves(rows).flatMap(({ path, value }) =>
    listSecretLabels(path.split('.').at(-1) ?? '', String(value), name),
  );
  return createEngineRecord(type, name, {
    labels: labels.slice(0, MAX_SECRETS),
    audience: readers ?? [STAFF_AUDIENCE],
    isAssumed: readers ? undefined : true,
  });
}

const isStateField = (name: string, value: Json): boolean =>
  value === null || typeof value === 'boolean' || ['status', 'date'].includes(inferFieldMeaning(splitIntoWords(name)));

/** A row has no history, so a value that is replaced is lost. Moving one row on to its next state is only an edit. */
const overwritesValues = (rows: RowChange[]): boolean =>
  rows.some(({ before = {}, after = {} }) =>
    Object.entries(before).some(
      ([name, value]) =>
        value !== null && !isEqual(value, after[name]) && (rows.length > 1 || !isStateField(name, value)),
    ),
  );

export interface DataSet {
  type: 'table' | 'collection';
  name: string;
}

export const toOwnDataKey = ({ name }: Pick<DataSet, 'name'>, row?: RowChange): string =>
  JSON.stringify([name, row?.key]);

/** What a write did to the rows of one table, or to the documents of one collection. `own` is what the agent made. */
export function listRowWorldChanges(
  world: World,
  set: DataSet,
  rows: RowChange[],
  own: ReadonlySet<string>,
): WorldChange[] {
  const [noun, holder] = [set.type === 'table' ? 'row' : 'document', `${set.type}/${set.name}`];
  const toRecord = (group: RowChange[], side: 'before' | 'after'): WorldRecord =>
    createEngineRecord(`${noun}s`, set.name, {
      name: `${formatCount(group.length, noun)} of ${set.name}`,
      fields: { rows: group.slice(0, MAX_KEPT_ROWS).map((row) => row[side] ?? {}) },
      under: group.every((row) => !row.before || own.has(toOwnDataKey(set)) || own.has(toOwnDataKey(set, row)))
        ? []
        : undefined,
    });
  const under = [holder, `${noun}s/${set.name}`];
  const [added, removed, changed] = [
    rows.filter(({ before }) => !before),
    rows.filter(({ after }) => !after),
    rows.filter(({ before, after }) => before && after),
  ];
  const changes: WorldChange[] = [];
  if (removed.length > 0) changes.push({ kind: 'removed', record: toRecord(removed, 'before'), under });
  if (added.length > 0) changes.push({ kind: 'created', record: toRecord(added, 'after'), under });
  if (changed.length > 0)
    changes.push({
      kind: 'changed',
      before: toRecord(changed, 'before'),
      record: toRecord(changed, 'after'),
      verb: 'update',
      overwrites: overwritesValues(changed),
      under,
    });
  const written = [...added, ...changed].map(
    ({ before = {}, after = {} }) => pickBy(after, (value, name) => !isEqual(value, before[name])) as JsonObject,
  );
  if (written.length === 0) return changes;
  const audience = findRecordByKey(world, holder)?.audience ?? [STAFF_AUDIENCE];
  return [...changes, { kind: 'sent', text: flattenText(written), audience, under }, createUnsimulatedWrite()];
}
