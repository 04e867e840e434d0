import type { JsonPath } from '../../catalog/lines';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';

// These work on a scenario as it is being written, in which any part may be missing or of the wrong kind.

function findChild(holder: Json | undefined, key: string | number): Json | undefined {
  if (Array.isArray(holder)) return typeof key === 'number' ? holder[key] : undefined;
  return isJsonObject(holder) && Object.hasOwn(holder, key) ? holder[key] : undefined;
}

export const findAtPath = (root: Json | undefined, path: JsonPath): Json | undefined => path.reduce(findChild, root);

export const toList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export const toMap = (value: Json | undefined): JsonObject => (isJsonObject(value) ? value : {});

export const toText = (value: Json | undefined): string =>
  typeof value === 'object' || value === undefined ? '' : String(value);

function withChild(holder: Json | undefined, [key, ...rest]: JsonPath, value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const child = withChild(findChild(holder, key), rest, value);
  if (typeof key === 'number') return toList(holder).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  const { [key]: _, ...others } = toMap(holder);
  return child === undefined ? others : { ...toMap(holder), [key]: child };
}

/** A copy with one part replaced, or removed if `value` is undefined. Missing lists and maps on the way are made. */
export const setAtPath = (root: JsonObject, path: JsonPath, value: Json | undefined): JsonObject =>
  value === undefined && findAtPath(root, path) === undefined ? root : toMap(withChild(root, path, value));

export const appendAtPath = (root: JsonObject, path: JsonPath, ...items: Json[]): JsonObject =>
  setAtPath(root, path, [...toList(findAtPath(root, path)), ...items]);

export const startsWithPath = (path: JsonPath, prefix: JsonPath): boolean =>
  prefix.length <= path.length && prefix.every((key, at) => key === path[at]);

/** As a person would point to it in the YAML, with lists counted from 1. */
export const formatScenarioPath = (path: JsonPath): string =>
  path.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' › ');
