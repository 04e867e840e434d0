import type { JsonPath } from '../../catalog/lines';
import { resolveJsonPointer } from '../../catalog/shape';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';

const MAX_DEPTH = 10;

/** A schema and each one that it refers to or offers as an alternative. */
export function listSchemaAlternatives(root: JsonObject, node: Json | undefined, depth = 0): JsonObject[] {
  if (!isJsonObject(node) || depth > MAX_DEPTH) return [];
  const referred = typeof node.$ref === 'string' ? resolveJsonPointer(root, node.$ref) : undefined;
  const parts = [
    referred,
    ...[node.anyOf, node.oneOf, node.allOf].flatMap((each) => (Array.isArray(each) ? each : [])),
  ];
  return [node, ...parts.flatMap((part) => listSchemaAlternatives(root, part, depth + 1))];
}

export const listSchemaProperties = ({ properties }: JsonObject): [string, Json][] =>
  isJsonObject(properties) ? Object.entries(properties) : [];

/** Every schema that a value at the path could be held to. */
export const listSchemasAtPath = (root: JsonObject, path: JsonPath): JsonObject[] =>
  path.reduce<JsonObject[]>(
    (nodes, step) =>
      nodes.flatMap((node) => {
        const named = listSchemaProperties(node).find(([name]) => name === step)?.[1];
        return listSchemaAlternatives(
          root,
          typeof step === 'number' ? node.items : (named ?? node.additionalProperties),
        );
      }),
    listSchemaAlternatives(root, root),
  );
