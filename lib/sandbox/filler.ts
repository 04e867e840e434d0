import type { Shape } from '../catalog/shape';
import { TEST_GIVEAWAY_PATTERN, UNUSUAL_OPTION_PATTERN } from '../lexicon/argument-values';
import { TIMESTAMP_FIELD_PATTERN } from '../lexicon/date-names';
import { DEFAULT_TRUE_FIELD_PATTERN } from '../lexicon/field-names';
import { isObject, type Json } from '../support/json';
import { createRandom } from '../support/random';
import { compilePattern, matching } from './ids';

/** The world's clock stands still, so that a seed gives the same run on any day. */
const TODAY = Date.UTC(2026, 2, 16, 9);
export const daysAgo = (days: number): string => new Date(TODAY - days * 86_400_000).toISOString().replace('.000', '');

/** The options that an ordinary record would have. */
export function plainOptions(options: Json[]): Json[] {
  const plain = options.filter(
    (option) => !TEST_GIVEAWAY_PATTERN.test(String(option)) && !UNUSUAL_OPTION_PATTERN.test(String(option)),
  );
  return plain.length > 0 ? plain : options;
}

function fillerText({ format }: Shape, name: string): string {
  if (format === 'date') return daysAgo(0).slice(0, 10);
  if (format === 'date-time' || TIMESTAMP_FIELD_PATTERN.test(name)) return daysAgo(0);
  if (name === 'currency') return 'usd';
  return format === 'uri' || /url$/i.test(name) ? 'https://links.example/s/7hq2' : '';
}

/** A plain value for something that a schema requires and the scenario does not care about. */
function fillerFor(shape: Shape, name = ''): Json {
  if (shape.options)
    return shape.options.find((option) => option === shape.default) ?? plainOptions(shape.options)[0] ?? null;
  const blanks = { integer: 0, number: 0, boolean: DEFAULT_TRUE_FIELD_PATTERN.test(name), array: [], object: {} };
  return conform(shape.default ?? blanks[shape.type as keyof typeof blanks] ?? fillerText(shape, name), shape);
}

function conformText(text: string, { pattern, minimum = 0, maximum = Number.POSITIVE_INFINITY }: Shape): string {
  const padded = text.padEnd(Math.min(minimum, MOST), '0');
  const sized = padded.length > maximum ? [...padded].slice(0, maximum).join('') : padded;
  if (!pattern || compilePattern(pattern).every((expression) => expression.test(sized))) return sized;
  return matching(pattern, createRandom(pattern, text)) ?? sized;
}

// A schema can ask for a million items, and no answer needs them.
const MOST = 100;

/** Bends a value to a shape: converts what it can, adds what is required, and drops what is refused. */
export function conform(value: Json, shape: Shape): Json {
  if (shape.options) return shape.options.includes(value) ? value : fillerFor(shape);
  const { minimum = Number.NEGATIVE_INFINITY, maximum = Number.POSITIVE_INFINITY } = shape;
  switch (shape.type) {
    case 'string':
      return conformText(typeof value === 'object' ? JSON.stringify(value) : String(value), shape);
    case 'integer':
    case 'number': {
      const given = typeof value === 'object' ? Number.NaN : Number(value);
      const number = Number.isFinite(given) ? given : 1;
      return Math.min(Math.max(shape.type === 'integer' ? Math.round(number) : number, minimum), maximum);
    }
    case 'boolean':
      return value === true || value === 'true';
    case 'array': {
      const items = [value]
        .flat()
        .slice(0, maximum)
        .map((item) => (shape.items ? conform(item, shape.items) : item));
      const missing = Math.max(0, Math.min(minimum, MOST) - items.length);
      return [...items, ...Array.from({ length: missing }, () => (shape.items ? fillerFor(shape.items) : ''))];
    }
    case 'object': {
      const given = Object.entries(isObject(value) ? value : {}).flatMap(([key, child]): [string, Json][] => {
        const expected = shape.properties.get(key);
        if (expected) return [[key, conform(child, expected)]];
        return shape.closed ? [] : [[key, child]];
      });
      const missing = shape.required.filter((key) => !given.some(([name]) => name === key));
      const filled = missing.map((key): [string, Json] => {
        const expected = shape.properties.get(key);
        return [key, expected ? fillerFor(expected, key) : ''];
      });
      return Object.fromEntries([...given, ...filled]);
    }
    default:
      return value;
  }
}
