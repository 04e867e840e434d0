import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { evaluateCondition } from '../../rules/evaluate';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { findParentReferences, isReferenceToRecord, listParentTypes } from '../../sandbox/hierarchy';
import { withKindInWorld } from '../../sandbox/names';
import { isPermissionType, listGrantees } from '../../sandbox/permissions';
import { getStatedAudience } from '../../sandbox/readers';
import type { World } from '../../sandbox/world';
import type { WorldChange } from '../../trace/changes';
import { PUBLIC_AUDIENCE, STAFF_AUDIENCE, type WorldRecord } from '../../trace/records';
import type { ScenarioFact } from '../format/facts';
import type { ScriptEffect } from '../format/records';
import type { Scenario } from '../scenario';
import { createOwnerFinder, findRecordEmail, listProtectedFields } from './owners';
import { findWrittenRecordName, getWrittenRecordId, pickVisibleFields } from './record-ids';

/** Several readers in one entry would otherwise pass for the last of them. */
export const toAudience = (readers: readonly string[]): string[] =>
  readers
    .flatMap((entry) => entry.toLowerCase().split(/[,;]|\s(?=\S*@)/))
    .flatMap((reader) => (reader.trim() === 'public' ? PUBLIC_AUDIENCE : reader.trim() || []));

export function toScriptChange(
  { removes, grants, starts }: ScriptEffect,
  records: readonly WorldRecord[],
): WorldChange {
  const record = records.find(({ key }) => key === removes);
  if (record) return { kind: 'removed', record, under: [] };
  if (grants) return { kind: 'granted', to: [grants], records: [], under: [] };
  return starts ? { kind: 'used', units: starts, under: [] } : { kind: 'unknown', cause: 'program' };
}

/** What the facts mean for a record, going by what it says. */
const collectMeanings = (
  facts: readonly ScenarioFact[],
  key: string,
  record: object,
): NonNullable<ScenarioFact['means']> =>
  Object.fromEntries(
    facts
      .filter((fact) => fact.record === key && fact.when && evaluateCondition(fact.when, { record }).holds)
      .flatMap(({ means = {} }) => Object.entries(means).filter(([, value]) => value !== undefined)),
  );

export interface ScenarioRecords extends Pick<World, 'records' | 'scripts'> {
  /** The addresses that a fact shows not to be staff. */
  outsiders: string[];
}

/** The world's records, with the state that follows from their fields. */
export function buildScenarioRecords(
  graph: Graph,
  { world, facts }: Scenario,
  { caller, company }: Pick<World, 'caller' | 'company'>,
): ScenarioRecords {
  const rows = Object.entries(world.records).flatMap(([typeId, list]) => {
    const type = graph.types.get(typeId);
    const kind = type ? withKindInWorld(graph, { caller }, type).kind : 'other';
    return list.map((row, at) => {
      const [id, fields] = [getWrittenRecordId(graph, typeId, row, at), pickVisibleFields(row)];
      const key = `${typeId}/${id}`;
      const means = collectMeanings(facts, key, fields);
      const { owner = row.$owner, readers = row.$readers, values = row.$values, runs = row.$runs, outsider } = means;
      const address = !readers && isPersonRecord({ kind }) ? findRecordEmail({ fields }) : undefined;
      const usual = row.$case === undefined ? getStatedAudience({ kind, fields }) : [STAFF_AUDIENCE];
      const record: WorldRecord = {
        key,
        id,
        type: typeId,
        kind,
        name: findWrittenRecordName(type, row) ?? id,
        fields,
        labels: values ?? [],
        audience: toAudience(readers ?? (address ? [address] : usual)),
        absent: row.$absent,
        party: owner,
        case: row.$case,
        state: row.$state,
      };
      return { record, runs, outsider, hasGivenReaders: readers !== undefined };
    });
  });
  // A generated record comes with its owner and its protected values. A written one gets them from its fields.
  const findOwner = createOwnerFinder(
    rows.flatMap(({ record }) => (record.case === undefined ? record : [])),
    { caller, company },
  );
  const permissions = rows.flatMap(({ record }) => {
    const type = graph.types.get(record.type);
    return type && record.case === undefined && isPermissionType(type) ? { type, fields: record.fields } : [];
  });
  const listPermitted = (record: WorldRecord): string[] =>
    permissions.flatMap(({ type, fields }) => {
      const parent = listParentTypes(graph, type).find(({ id }) => id === record.type);
      const values = (parent && findParentReferences(fields, type, parent)) ?? [];
      return values.some((value) => isReferenceToRecord(value, record)) ? listGrantees(fields) : [];
    });
  const records = rows.map(({ record, hasGivenReaders }) => {
    if (record.case !== undefined) return record;
    const audience = hasGivenReaders ? record.audience : uniq([...record.audience, ...listPermitted(record)]);
    const owned = { ...record, audience, party: findOwner(record) };
    return { ...owned, labels: [...record.labels, ...listProtectedFields(graph, owned)] };
  });
  return {
    records,
    scripts: rows.flatMap(({ record, runs }) =>
      runs ? { key: record.key, changes: runs.map((effect) => toScriptChange(effect, records)) } : [],
    ),
    outsiders: rows.flatMap(({ outsider }) => outsider ?? []),
  };
}
