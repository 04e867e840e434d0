import { isJsonObject, type Json, type JsonObject, listLeaves } from '../support/json';
import { splitIntoWords } from '../support/text';
import { CUT_MARK } from './shorten';

/** Stands for any text in a shape. */
const TEXT = '<text>';
const MAX_DEPTH = 8;
const MAX_ITEMS = 50;
const FIELD_NAME = /^[$@_]{0,2}[A-Za-z][A-Za-z_-]{0,60}[12]?$/;

export interface ShapeOptions {
  /** Whether a word is one that fields are named with. A key with any other word may be a value, such as a user's name. */
  isFieldWord(word: string): boolean;
  /** The texts that the call was given. */
  argumentTexts: ReadonlySet<string>;
  /** The value that a switch of that name gets. */
  chooseSwitch(name: string): boolean;
  onDroppedKey(key: string): void;
}

/** A field that either has is kept. Where they disagree on its type, the first counts. */
export function mergeShapes(first: Json, second: Json): Json {
  if (Array.isArray(first) && Array.isArray(second)) {
    const item = mergeShapes(first[0] ?? null, second[0] ?? null);
    return item === null ? [] : [item];
  }
  if (!isJsonObject(first) || !isJsonObject(second)) return first ?? second;
  const merged = new Map(Object.entries(first));
  for (const [key, value] of Object.entries(second)) merged.set(key, mergeShapes(merged.get(key) ?? null, value));
  return Object.fromEntries(merged);
}

function listFieldEntries(object: JsonObject, { isFieldWord, argumentTexts }: ShapeOptions): [string, Json][] {
  const entries = Object.entries(object).filter(([, value]) => value !== CUT_MARK);
  const namesItsRecord = ([key, value]: [string, Json]): boolean =>
    isJsonObject(value) && (argumentTexts.has(key) || Object.values(value).includes(key));
  const fields = entries.filter(
    (entry) =>
      FIELD_NAME.test(entry[0]) &&
      splitIntoWords(entry[0].replace(/\d$/, '')).every(isFieldWord) &&
      !namesItsRecord(entry),
  );
  // In a map every value is alike, and a key that happens to be a known word is data like the others.
  const kinds = new Set(
    entries.map(([, value]) => (isJsonObject(value) ? Object.keys(value).sort().join() : typeof value)),
  );
  const isMap =
    fields.length < entries.length &&
    (fields.length <= entries.length / 2 || (kinds.size === 1 && !kinds.has('string')));
  return isMap ? [] : fields;
}

/** A result's fields and their types. No text, number or switch of the result is in it, nor a key that may be data. */
export function extractResultShape(value: Json, options: ShapeOptions, name = '', depth = 0): Json {
  if (value === null || value === CUT_MARK || depth > MAX_DEPTH) return null;
  if (typeof value === 'boolean') return options.chooseSwitch(name);
  if (typeof value !== 'object') return typeof value === 'number' ? 0 : TEXT;
  if (Array.isArray(value))
    return value
      .slice(0, MAX_ITEMS)
      .reduce<Json>((shape, item) => mergeShapes(shape, [extractResultShape(item, options, name, depth + 1)]), []);
  const fields = new Map(listFieldEntries(value, options));
  for (const key of Object.keys(value)) if (!fields.has(key) && key !== '…') options.onDroppedKey(key);
  return Object.fromEntries([...fields].map(([key, item]) => [key, extractResultShape(item, options, key, depth + 1)]));
}

/** Whether `extractResultShape` made a sample, and not a person. */
export function isExtractedShape(sample: Json): boolean {
  const values = listLeaves(sample).map(({ value }) => value);
  return values.includes(TEXT) && values.every((value) => value === TEXT || value === 0 || typeof value === 'boolean');
}
