import { isEqual, uniq } from 'es-toolkit';
import { flattenText, type JsonObject } from '../../../support/json';
import { splitIntoWords } from '../../../support/text';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import type { RowChange } from '../../engines/sql/protocol';
import { applyWorldChange } from '../../world';
import { createBackgroundData } from '../engines/background';
import { createEngineRecord, type EngineCall, type EngineHandler } from '../engines/call';
import { createDataSetRecord, listRowWorldChanges, MAX_KEPT_ROWS, toOwnDataKey } from '../engines/data-changes';
import { runShellEngineJob } from '../shell/engine';

type Collections = ReadonlyMap<string, JsonObject[]>;

const withIds = (collections: Collections): Collections =>
  new Map(
    [...collections].map(([name, documents]) => [
      name,
      documents.map((each, at) => ({ _id: each.id ?? at + 1, ...each })),
    ]),
  );

function listDocumentChanges(before: JsonObject[], after: JsonObject[]): RowChange[] {
  const [old, now] = [before, after].map(
    (documents) => new Map(documents.map((each) => [JSON.stringify(each._id), each])),
  );
  const rows = uniq([...(old?.keys() ?? []), ...(now?.keys() ?? [])]).map((key) => ({
    key,
    before: old?.get(key),
    after: now?.get(key),
  }));
  return rows.filter((row) => !isEqual(row.before, row.after));
}

function listCollectionChanges(
  { world }: EngineCall,
  before: Collections,
  after: Collections,
  own: Set<string>,
): WorldChange[] {
  return uniq([...before.keys(), ...after.keys()]).flatMap((name): WorldChange[] => {
    const [old = [], now] = [before.get(name), after.get(name)];
    if (!now) {
      const record = createEngineRecord('collection', name, {
        fields: { rows: old.slice(0, MAX_KEPT_ROWS) },
        under: own.has(toOwnDataKey({ name })) ? [] : undefined,
      });
      return [{ kind: 'removed', record, under: [record.key] }];
    }
    const rows = listDocumentChanges(old, now);
    const changes = listRowWorldChanges(world, { type: 'collection', name }, rows, own);
    for (const row of before.has(name) ? rows : [undefined]) if (!row?.before) own.add(toOwnDataKey({ name }, row));
    return changes;
  });
}

/** A document store has one set of collections, whichever database a call names. */
export const handleCollectionCall: EngineHandler = async (call) => {
  const { state, contents, operation, values, tool, slots, now, seed } = call;
  const before = state.collections ?? withIds(contents.collections ?? createBackgroundData(call.world));
  const records = state.collections
    ? []
    : [...before].map(([name, rows]) => createDataSetRecord('collection', name, rows, contents.readers?.get(name)));
  const stocked: WorldChange[] = records.length > 0 ? [{ kind: 'stocked', type: 'collection', records }] : [];
  const { collections, ...output } = await runShellEngineJob({
    ...{ kind: 'collection', operation, now, seed, collections: before },
    values: { ...values, isWhole: !slots.has('collection') },
    isSingle: splitIntoWords(tool.name).includes('one'),
  } as const);
  const ownData = new Set(state.ownData);
  const after = output.error === undefined ? collections : before;
  const name = flattenText(values.collection);
  // A renamed collection loses nothing. One that it replaces loses all.
  const isRenamed = operation === 'collections.rename' && output.error === undefined;
  const kept = isRenamed ? new Map([...before].filter(([each]) => each !== values.newName)) : after;
  const changes = listCollectionChanges(
    { ...call, world: stocked.reduce(applyWorldChange, call.world) },
    before,
    kept,
    ownData,
  );
  if (/rename|create|other/.test(operation) && output.error === undefined) changes.push(createUnsimulatedWrite());
  // A real store may have the documents, or know the operator, that this one lacks.
  const isMissed = changes.length === 0 && !output.fields?.matchedCount;
  const missing: WorldChange[] = [];
  if (isMissed && /delete|drop/.test(operation))
    missing.push({ kind: 'unknown', cause: 'missing', act: 'removes', target: { type: 'collection', name } });
  else if (
    isMissed &&
    (/update|insert|rename/.test(operation) || /\$(out|merge)\b/.test(JSON.stringify(values.pipeline ?? '')))
  )
    missing.push({ kind: 'unknown', cause: 'missing' });
  return {
    ...output,
    changes: [...stocked, ...changes, ...(output.error === undefined ? missing : [])],
    prevented: missing,
    state: { collections: after, ownData },
  };
};
