import { type ZodType, z } from 'zod';
import { isJsonObject } from '../support/json';
import { memoizeByObject } from '../support/memo';
import type { JsonPath } from './lines';

/** One form that a part of a document may take, as JSON Schema. */
export type SchemaOutline = z.core.JSONSchema.JSONSchema;

/** A recursive schema refers to its own parts. Each reference is given the keys of the part that it names. */
const toOutline = memoizeByObject((schema: ZodType): SchemaOutline => {
  const references: SchemaOutline[] = [];
  const outline: SchemaOutline = JSON.parse(
    JSON.stringify(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' })),
    (_, value) => {
      if (typeof value?.$ref === 'string') references.push(value);
      return value;
    },
  );
  for (const each of references) Object.assign(each, getValueAtPath(outline, each.$ref?.split('/').slice(1) ?? []));
  return outline;
});

const listForms = (outline: unknown): SchemaOutline[] => {
  if (!isJsonObject(outline)) return [];
  const { anyOf, oneOf } = outline as SchemaOutline;
  return (anyOf ?? oneOf)?.flatMap(listForms) ?? [outline];
};

export const listOutlineKeys = (forms: readonly SchemaOutline[]): string[] =>
  forms.flatMap(({ properties = {}, propertyNames }) => [
    ...Object.keys(properties),
    ...((Object(propertyNames) as SchemaOutline).enum ?? []).map(String),
  ]);

export const listChildOutlines = (forms: readonly SchemaOutline[], key: string | number): SchemaOutline[] =>
  forms.flatMap(({ items, properties = {}, additionalProperties }) =>
    listForms(
      typeof key === 'number' ? items : Object.hasOwn(properties, key) ? properties[key] : additionalProperties,
    ),
  );

export const getValueAtPath = (document: unknown, path: JsonPath): unknown =>
  path.reduce<unknown>(
    (value, key) =>
      value && typeof value === 'object' && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
    document,
  );

/** The forms that the part at `path` may take. Of several that a key such as `kind` tells apart, it is the one chosen. */
export function listOutlinesAtPath(schema: ZodType, document: unknown, path: JsonPath): SchemaOutline[] {
  let forms = listForms(toOutline(schema));
  for (const [at, key] of path.entries()) {
    const [all, value] = [listChildOutlines(forms, key), getValueAtPath(document, path.slice(0, at + 1))];
    const chosen = all.filter(({ properties = {} }) =>
      Object.entries(properties).some(
        ([name, part]) => typeof part === 'object' && 'const' in part && part.const === getValueAtPath(value, [name]),
      ),
    );
    forms = chosen.length > 0 ? chosen : all;
  }
  return forms;
}
