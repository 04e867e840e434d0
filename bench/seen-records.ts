import { flattenText, isJsonObject, type Json, type JsonObject, toJsonObject } from '../lib/support/json';

/** A record as a result showed it. One that was read by itself is a list of one. */
export interface SeenRecord {
  fields: JsonObject;
  list: JsonObject[];
}

/** Every object in a result, at any depth, with the list that it stands in. */
export function listSeenRecords(result: Json, list?: JsonObject[]): SeenRecord[] {
  if (Array.isArray(result)) return result.flatMap((item) => listSeenRecords(item, result.filter(isJsonObject)));
  const fields = toJsonObject(result);
  if (!fields) return [];
  return [{ fields, list: list ?? [fields] }, ...Object.values(fields).flatMap((value) => listSeenRecords(value))];
}

const HANDLE_FIELD_PATTERN = /^(id|key|number|path|url|email|title|(full_?|user_?|display_?)?name)$/i;
const LABEL_FIELD_PATTERN = /name$|^(title|subject|summary|path)$/i;

/** The fields by which a call could name a record. Of its other ids, only the first can be its own. */
export function listHandleFields(fields: JsonObject): string[] {
  const names = Object.keys(fields).filter((name) => /^(string|number)$/.test(typeof fields[name]) && fields[name]);
  const ownId = 'id' in fields || 'key' in fields ? undefined : names.find((name) => /(id|arn|name)$/i.test(name));
  return names.filter((name) => name === ownId || HANDLE_FIELD_PATTERN.test(name));
}

export const collectWords = (value: Json): Set<string> =>
  new Set(
    flattenText(value)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu),
  );

/** What a person would call it. One with no name goes by all that it says. */
export const getRecordLabel = (fields: JsonObject): string =>
  flattenText(Object.entries(fields).find(([name, value]) => value && LABEL_FIELD_PATTERN.test(name))?.[1] ?? fields);

export const countSharedWords = (a: Set<string>, b: Set<string>): number => [...a].filter((word) => b.has(word)).length;

/** From 0, with no word in common, to 1. */
export function computeLikeness(a: Json, b: Json): number {
  const [first, second] = [collectWords(a), collectWords(b)];
  return (2 * countSharedWords(first, second)) / (first.size + second.size || 1);
}
