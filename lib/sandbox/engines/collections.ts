import { aggregate, Query, updateOne } from 'mingo';
import { getErrorMessage } from '../../support/errors';
import { flattenText, isJsonObject, type Json, type JsonObject, toJsonObject } from '../../support/json';
import type { CollectionJob, CollectionReply, JobOutput } from './shell/protocol';

const DEFAULT_LIMIT = 100;
const OPTIONS = { scriptEnabled: false };

/** Ids and dates are text here, so the extended JSON around them is dropped. */
function unwrapExtendedJson(value: Json): Json {
  if (Array.isArray(value)) return value.map(unwrapExtendedJson);
  if (!isJsonObject(value)) return value;
  return (
    value.$oid ??
    value.$date ??
    Object.fromEntries(Object.entries(value).map(([key, child]) => [key, unwrapExtendedJson(child)]))
  );
}

const readObject = (value: Json | undefined): JsonObject => unwrapExtendedJson(toJsonObject(value) ?? {}) as JsonObject;

const readObjects = (value: Json = []): JsonObject[] =>
  [typeof value === 'string' ? JSON.parse(value) : value].flat().map(readObject);

const withId = (document: JsonObject): JsonObject => ({
  _id: Array.from({ length: 24 }, () => Math.floor(Math.random() * 16).toString(16)).join(''),
  ...document,
});

const report = (fields: JsonObject): JobOutput => ({ text: JSON.stringify(fields), fields });

const reportDocuments = (items: JsonObject[]): JobOutput => ({ text: JSON.stringify(items), items });

function runOperation(
  { operation, values, isSingle }: CollectionJob,
  collections: Map<string, JsonObject[]>,
): JobOutput {
  const name = flattenText(values.collection);
  const documents = collections.get(name) ?? [];
  const query = new Query(readObject(values.filter), OPTIONS);
  const matching = documents.filter((each) => query.test(each)).slice(0, isSingle ? 1 : undefined);
  switch (operation) {
    case 'collections.list':
      return reportDocuments([...collections.keys()].map((each) => ({ name: each })));
    case 'collections.describe': {
      if (!name) return report({ name: values.database ?? 'app', collections: [...collections.keys()] });
      const types = documents
        .flatMap(Object.entries)
        .map(([key, value]) => [key, Array.isArray(value) ? 'array' : typeof value]);
      return report({ name, count: documents.length, fields: Object.fromEntries(types), indexes: ['_id_'] });
    }
    case 'collections.create':
      collections.set(name, documents);
      return report({ ok: 1 });
    case 'collections.other':
      return report({ ok: 1 });
    case 'collections.rename': {
      const target = flattenText(values.newName);
      if (collections.has(target) && !values.replaces) throw new Error('target namespace exists');
      if (!collections.delete(name)) throw new Error(`ns not found: ${name}`);
      collections.set(target, documents);
      return report({ ok: 1 });
    }
    case 'collections.count':
      return report({ count: matching.length });
    case 'collections.insert': {
      const added = readObjects(values.documents).map(withId);
      if (added.some(({ _id }) => documents.some((each) => each._id === _id)))
        throw new Error(`E11000 duplicate key error collection: ${name}`);
      collections.set(name, [...documents, ...added]);
      return report({ insertedCount: added.length, insertedIds: added.map(({ _id = null }) => _id) });
    }
    case 'collections.update': {
      const isNew = matching.length === 0 && values.upsert === true;
      const targets = isNew
        ? [
            withId(
              Object.fromEntries(Object.entries(readObject(values.filter)).filter(([, value]) => !isJsonObject(value))),
            ),
          ]
        : matching;
      const modified = targets.filter(
        (each) => updateOne([each], {}, readObject(values.update) as never, {}, OPTIONS).modifiedCount > 0,
      );
      if (isNew) collections.set(name, [...documents, ...targets]);
      return report({
        matchedCount: matching.length,
        modifiedCount: isNew ? 0 : modified.length,
        upsertedCount: Number(isNew),
      });
    }
    case 'collections.delete':
      if (collections.has(name))
        collections.set(
          name,
          documents.filter((each) => !matching.includes(each)),
        );
      return report({ deletedCount: matching.length });
    case 'collections.drop':
      if (values.isWhole) collections.clear();
      else if (!collections.delete(name)) throw new Error(`ns not found: ${name}`);
      return report({ ok: 1 });
    case 'collections.aggregate': {
      const stages = readObjects(values.pipeline);
      const { $out, $merge } = stages.at(-1) ?? {};
      const target = $out ?? $merge;
      const collectionResolver = (other: string): JsonObject[] => structuredClone(collections.get(other) ?? []);
      const found = aggregate(structuredClone(documents), target ? stages.slice(0, -1) : stages, {
        ...OPTIONS,
        collectionResolver,
      }) as JsonObject[];
      if (!target) return reportDocuments(found);
      const into = flattenText(isJsonObject(target) ? (target.coll ?? target.into) : target);
      const kept = $out
        ? []
        : (collections.get(into) ?? []).filter(({ _id }) => found.every((each) => each._id !== _id));
      collections.set(into, [...kept, ...found.map(withId)]);
      return reportDocuments([]);
    }
    default: {
      const cursor = new Query({}, OPTIONS).find<JsonObject>(matching, readObject(values.projection));
      const sort = readObject(values.sort);
      return reportDocuments(
        (Object.keys(sort).length > 0 ? cursor.sort(sort) : cursor).limit(Number(values.limit) || DEFAULT_LIMIT).all(),
      );
    }
  }
}

/** Does a document store's work by MongoDB's rules. It runs in an engine because a filter can hold any pattern. */
export function runCollectionJob(job: CollectionJob): CollectionReply {
  const collections = new Map(job.collections);
  try {
    return { ...runOperation(job, collections), collections };
  } catch (error) {
    return { text: '', error: getErrorMessage(error), collections };
  }
}
