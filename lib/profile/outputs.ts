import type { SchemaShape } from '../catalog/shape';
import { ID_FIELD_NAMES } from '../lexicon/field-names';
import { OUTPUT_WRAPPER_WORDS } from '../lexicon/name-words';
import { splitIntoWords } from '../support/text';
import { toSingular } from './nouns';

const MAX_DEPTH = 4;

/** One plain value of a declared output. */
export interface ToolOutputField {
  words: string[];
  shape: SchemaShape;
  /** What the object that holds it is called, by its key and by its definition. Empty at the top. */
  holders: string[];
  /** The object that holds it. */
  within: SchemaShape;
}

const toHolderName = (name = ''): string =>
  splitIntoWords(name)
    .map(toSingular)
    .filter((word) => !OUTPUT_WRAPPER_WORDS.has(word))
    .join(' ');

export function listOutputFields(given: SchemaShape, holders: string[] = [], depth = 1): ToolOutputField[] {
  const shape = given.items ?? given;
  return [...shape.properties].flatMap(([key, child]): ToolOutputField[] => {
    const inner = child.items ?? child;
    if (inner.properties.size === 0) return [{ words: splitIntoWords(key), shape: child, holders, within: shape }];
    if (depth >= MAX_DEPTH) return [];
    const named = [toHolderName(key), toHolderName(inner.name)].filter(Boolean);
    return listOutputFields(inner, toHolderName(key) ? named : [...holders, ...named], depth + 1);
  });
}

/** The part of an output that describes one record: itself, or the items of the list that it wraps. */
export function findOutputRecordShape(output: SchemaShape): SchemaShape | undefined {
  const wrapped = [...output.properties.values()].map((child) => child.items ?? child);
  return [output.items ?? output, ...wrapped].find(
    (shape) => shape.properties.size >= 2 && ID_FIELD_NAMES.some((name) => shape.properties.has(name)),
  );
}

const isFlat = ({ properties }: SchemaShape): boolean =>
  properties.size >= 3 && [...properties.values()].every((child) => (child.items ?? child).properties.size === 0);

/** The part of an output that is a set of plain values, whether or not it has an id. */
export const findFlatOutputShape = (output: SchemaShape): SchemaShape | undefined =>
  findOutputRecordShape(output) ??
  [output.items ?? output, ...[...output.properties.values()].map((child) => child.items ?? child)].find(isFlat);
