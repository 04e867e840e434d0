import { z } from 'zod';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Both check values that came out of JSON.parse, so there is nothing to verify below the top level.
export const jsonSchema = z.custom<Json>((value) => value !== undefined);
export const jsonObjectSchema = z.custom<JsonObject>(isJsonObject, 'expected an object');

export interface JsonLeaf {
  path: string;
  value: string | number | boolean;
}

/** Every plain value inside a JSON value, with a path such as `to[0].email`. */
export function listLeaves(value: Json | undefined, path = ''): JsonLeaf[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => listLeaves(item, `${path}[${index}]`));
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([key, item]) => listLeaves(item, path ? `${path}.${key}` : key));
  return [{ path, value }];
}

const flattenedTexts = new WeakMap<object, string>();

/** Every plain value, a line each. Values are never changed in place, so each object's text is worked out once. */
export function flattenText(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  const text =
    flattenedTexts.get(value) ??
    Object.values(value)
      .map(flattenText)
      .filter((line) => line !== '')
      .join('\n');
  flattenedTexts.set(value, text);
  return text;
}

/**
 * Returns an object unchanged, and parses a string that holds a JSON object, since many tools send objects as strings.
 */
export function toJsonObject(value: unknown): JsonObject | undefined {
  if (typeof value !== 'string') return isJsonObject(value) ? value : undefined;
  try {
    return value.trimStart().startsWith('{') ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}

/** For people to read. Text stays text, and JSON that is wrapped in text is laid out too. */
export const formatToolResult = (result: Json): string =>
  typeof result === 'string' && !toJsonObject(result)
    ? result
    : JSON.stringify(result, (_key, value) => toJsonObject(value) ?? value, 2);
