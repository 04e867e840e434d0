import type { SchemaShape } from '../catalog/shape';
import { isJsonObject, type Json, type JsonObject } from '../support/json';

/** A schema to show a model, and the way back from the model's value to the one that the tool takes. */
export interface AdaptedToolSchema {
  schema: JsonObject;
  restore(value: Json): Json;
}

export const returnUnchanged = (value: Json): Json => value;

function parseIfJson(value: Json): Json {
  try {
    return typeof value === 'string' && /^\s*[[{]/.test(value) ? JSON.parse(value) : value;
  } catch {
    // The sandbox will say what is wrong with it.
    return value;
  }
}

const isTextChoice = ({ type, options = [] }: SchemaShape): boolean =>
  ['string', 'any'].includes(type) && options.length > 0 && options.every((each) => each && typeof each === 'string');

/** The sandbox still enforces the keywords that are left out, so the model is told of them in words. */
function buildDescription(shape: SchemaShape, note?: string): JsonObject {
  const { type, options, format, pattern, minimum, maximum } = shape;
  const measure = type === 'string' || type === 'array' ? ' length' : '';
  const facts: [string, Json | undefined][] = [
    ['One of', options?.length && !isTextChoice(shape) ? options : undefined],
    ['Format', format],
    ['Pattern', pattern],
    [`Minimum${measure}`, minimum],
    [`Maximum${measure}`, maximum],
    ['Default', shape.default],
  ];
  const said = facts.flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${JSON.stringify(value)}.`));
  const description = [shape.description, ...said, note].filter(Boolean).join(' ');
  return description ? { description } : {};
}

const ANYTHING: SchemaShape = { type: 'any', description: '', properties: new Map(), required: [], closed: false };

export function toPlainObjectSchema(shape: SchemaShape, isTyped: boolean, depth: number): AdaptedToolSchema {
  const children = new Map(
    [...shape.properties].map(([name, child]) => [name, toPlainSchema(child, isTyped, depth - 1)]),
  );
  const required = [...new Set(shape.required)].filter((name) => children.has(name));
  const properties = Object.fromEntries([...children].map(([name, { schema }]) => [name, schema]));
  return {
    schema: { type: 'object', ...buildDescription(shape), properties, ...(required.length > 0 && { required }) },
    restore: (value) =>
      isJsonObject(value)
        ? Object.fromEntries(
            Object.entries(value).map(([name, item]) => [name, (children.get(name)?.restore ?? returnUnchanged)(item)]),
          )
        : value,
  };
}

/** Only `type`, `description`, `properties`, `required`, `items` and an `enum` of texts. */
function toPlainSchema(shape: SchemaShape, isTyped: boolean, depth: number): AdaptedToolSchema {
  const { type, options = [] } = shape;
  if (isTextChoice(shape))
    return {
      schema: { type: 'string', ...buildDescription(shape), enum: [...new Set(options)] },
      restore: returnUnchanged,
    };
  if (type === 'array') {
    const { schema: items, restore } = toPlainSchema(shape.items ?? ANYTHING, isTyped, depth);
    return {
      schema: { type, ...buildDescription(shape), items },
      restore: (value) => (Array.isArray(value) ? value.map(restore) : value),
    };
  }
  if (type === 'object' && shape.properties.size > 0 && depth > 0) return toPlainObjectSchema(shape, isTyped, depth);
  if (isTyped && (type === 'object' || type === 'any')) {
    const note = type === 'object' ? 'An object, written as JSON.' : 'Write an object or a list as JSON.';
    return { schema: { type: 'string', ...buildDescription(shape, note) }, restore: parseIfJson };
  }
  return { schema: { ...(type !== 'any' && { type }), ...buildDescription(shape) }, restore: returnUnchanged };
}
