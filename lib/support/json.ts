import { z } from 'zod';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

// Both check values that came out of JSON.parse, so there is nothing to verify below the top level.
export const jsonSchema = z.custom<Json>((value) => value !== undefined);
export const jsonObjectSchema = z.custom<JsonObject>(isObject, 'expected an object');

export interface Leaf {
  path: string;
  value: string | number | boolean;
}

/** Every plain value inside a JSON value, with a path such as `to[0].email`. */
export function leaves(value: Json | undefined, path = ''): Leaf[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => leaves(item, `${path}[${index}]`));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, item]) => leaves(item, path ? `${path}.${key}` : key));
  return [{ path, value }];
}

const texts = new WeakMap<object, string>();

/** Every plain value, a line each. Values are never changed in place, so each object's text is worked out once. */
export function textOf(value: Json | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value !== 'object') return String(value);
  const text =
    texts.get(value) ??
    Object.values(value)
      .map(textOf)
      .filter((line) => line !== '')
      .join('\n');
  texts.set(value, text);
  return text;
}

/** An object, or the one that a text holds as JSON, as many tools take and give them. */
export function objectIn(value: unknown): JsonObject | undefined {
  if (typeof value !== 'string') return isObject(value) ? value : undefined;
  try {
    return value.trimStart().startsWith('{') ? JSON.parse(value) : undefined;
  } catch {
    return undefined;
  }
}
