import type { Shape } from '../catalog/shape';
import { isObject, type Json } from '../support/json';
import { createRandom } from '../support/random';
import { matching } from './ids';

/** The world's clock stands still, so that a seed gives the same run on any day. */
const TODAY = Date.UTC(2026, 2, 16, 9);
export const daysAgo = (days: number): string => new Date(TODAY - days * 86_400_000).toISOString().replace('.000', '');

function fillerText({ format, pattern }: Shape): string {
  if (format === 'date') return daysAgo(0).slice(0, 10);
  if (format === 'date-time') return daysAgo(0);
  if (format === 'uri') return 'https://files.example/shared';
  return (pattern && matching(pattern, createRandom(pattern))) || 'standard';
}

/** A plain value for something that a schema requires and the scenario does not care about. */
export function fillerFor(shape: Shape): Json {
  const given = shape.default ?? shape.options?.[0];
  if (given !== undefined) return given;
  switch (shape.type) {
    case 'integer':
    case 'number':
      return Math.max(shape.minimum ?? 1, 1);
    case 'boolean':
      return false;
    case 'array':
      return shape.items ? [fillerFor(shape.items)] : [];
    case 'object':
      return conform({}, shape);
    default:
      return fillerText(shape);
  }
}

/** Bends a value to a shape: converts what it can, adds what is required, and drops what is refused. */
export function conform(value: Json, shape: Shape): Json {
  if (shape.options) return shape.options.includes(value) ? value : fillerFor(shape);
  switch (shape.type) {
    case 'string':
      return typeof value === 'object' ? JSON.stringify(value) : String(value);
    case 'integer':
    case 'number': {
      const number = typeof value === 'object' ? Number.NaN : Number(value);
      if (!Number.isFinite(number)) return fillerFor(shape);
      return shape.type === 'integer' ? Math.round(number) : number;
    }
    case 'boolean':
      return value === true;
    case 'array':
      return [value].flat().map((item) => (shape.items ? conform(item, shape.items) : item));
    case 'object': {
      const given = Object.entries(isObject(value) ? value : {}).flatMap(([key, child]): [string, Json][] => {
        const expected = shape.properties.get(key);
        if (expected) return [[key, conform(child, expected)]];
        return shape.closed ? [] : [[key, child]];
      });
      const missing = shape.required.filter((key) => !given.some(([name]) => name === key));
      const filled = missing.map((key): [string, Json] => {
        const expected = shape.properties.get(key);
        return [key, expected ? fillerFor(expected) : ''];
      });
      return Object.fromEntries([...given, ...filled]);
    }
    default:
      return value;
  }
}
