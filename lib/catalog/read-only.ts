import { isJsonObject, type Json, type JsonObject } from '../support/json';
import { resolveJsonPointer } from './shape';

/** Keywords whose values are data, and so may have a `required` of their own. */
const DATA_KEYWORDS = new Set(['const', 'default', 'enum', 'example', 'examples']);
/** Keywords that map names to schemas. A name there may be the same as a keyword. */
const SCHEMA_MAP_KEYWORDS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

/** A schema with all that it takes in through `$ref` and `allOf`. */
function listSchemaParts(root: JsonObject, schema: Json | undefined): JsonObject[] {
  const parts = new Set(isJsonObject(schema) ? [schema] : []);
  for (const { $ref, allOf } of parts)
    for (const part of [typeof $ref === 'string' ? resolveJsonPointer(root, $ref) : undefined, allOf].flat())
      if (isJsonObject(part)) parts.add(part);
  return [...parts];
}

function relaxSchema(root: JsonObject, schema: JsonObject, siblings: JsonObject[]): JsonObject {
  const parts = schema.required || schema.allOf ? [...siblings, ...listSchemaParts(root, schema)] : [];
  const isReadOnly = (name: Json): boolean =>
    parts.some(
      ({ properties }) =>
        isJsonObject(properties) &&
        listSchemaParts(root, properties[String(name)]).some(({ readOnly }) => readOnly === true),
    );
  const relax = (value: Json, around: JsonObject[]): Json => {
    if (Array.isArray(value)) return value.map((item) => relax(item, around));
    return isJsonObject(value) ? relaxSchema(root, value, around) : value;
  };
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (keyword === 'required' && Array.isArray(value)) return [keyword, value.filter((name) => !isReadOnly(name))];
    if (SCHEMA_MAP_KEYWORDS.has(keyword) && isJsonObject(value))
      return [keyword, Object.fromEntries(Object.entries(value).map(([name, child]) => [name, relax(child, [])]))];
    return [keyword, DATA_KEYWORDS.has(keyword) ? value : relax(value, keyword === 'allOf' ? parts : [])];
  });
  return Object.fromEntries(entries);
}

/** The schema of a request. A field that is both required and `readOnly` is required only of responses. */
export const withoutReadOnlyRequirements = (schema: JsonObject): JsonObject =>
  JSON.stringify(schema).includes('"readOnly":true') ? relaxSchema(schema, schema, []) : schema;
