import { type SchemaShape, toSchemaShape } from '../../catalog/shape';
import type { Graph } from '../../graph/graph';
import type { JsonObject } from '../../support/json';
import { memoizeByObject } from '../../support/memo';
import type { CompletionVocabulary, VocabularyField } from './suggestion';

// The whole catalogue is sent to the page, and one API's schema can hold thousands of fields.
const MAX_NESTED_FIELDS = 100;
const MAX_DEPTH = 3;
const MAX_OPTIONS = 30;
const MAX_DESCRIPTION_LENGTH = 140;

function shorten(description: string): string {
  const line = description
    .slice(0, 2 * MAX_DESCRIPTION_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > MAX_DESCRIPTION_LENGTH ? `${line.slice(0, MAX_DESCRIPTION_LENGTH - 1)}…` : line;
}

function listSchemaFields(schema: JsonObject): VocabularyField[] {
  let nested = 0;
  function listFields(shape: SchemaShape, depth: number): VocabularyField[] {
    const { properties, required } = shape.items ?? shape;
    if (depth > MAX_DEPTH || (depth > 1 && nested >= MAX_NESTED_FIELDS)) return [];
    if (depth > 1) nested += properties.size;
    return [...properties].map(([name, child]) => {
      const fields = listFields(child, depth + 1);
      const options = (child.items ?? child).options?.slice(0, MAX_OPTIONS).map(String);
      return {
        name,
        type: child.type,
        ...(child.description && { description: shorten(child.description) }),
        ...(required.includes(name) && { required: true }),
        ...(options && { options }),
        ...(fields.length > 0 && { fields }),
      };
    });
  }
  return listFields(toSchemaShape(schema), 1);
}

/** Tools that are switched off are included, since a rule about one is still right. */
export const buildCompletionVocabulary = memoizeByObject(
  (graph: Graph): CompletionVocabulary => ({
    tools: [...graph.services.values()].flatMap(({ tools }) =>
      tools.map(({ id, description, inputSchema, outputSchema }) => ({
        id,
        description: shorten(description),
        parameters: listSchemaFields(inputSchema),
        result: outputSchema ? listSchemaFields(outputSchema) : [],
      })),
    ),
    recordTypes: [...graph.types.values()].map(({ id, idField, fields }) => ({
      id,
      fields: [...new Set([idField, ...fields.map(({ name }) => name)])],
    })),
  }),
);
