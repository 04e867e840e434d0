import type { Shape } from '../catalog/shape';
import { ID_FIELDS } from '../lexicon/field-names';
import { OUTPUT_WRAPPER_WORDS } from '../lexicon/name-words';
import { wordsOf } from '../support/text';
import { singular } from './nouns';

const MAX_DEPTH = 4;

/** One plain value of a declared output. */
export interface Output {
  words: string[];
  shape: Shape;
  /** What the object that holds it is called, by its key and by its definition. Empty at the top. */
  holders: string[];
}

const holderName = (name = ''): string =>
  wordsOf(name)
    .map(singular)
    .filter((word) => !OUTPUT_WRAPPER_WORDS.has(word))
    .join(' ');

export function outputsOf(given: Shape, holders: string[] = [], depth = 1): Output[] {
  const shape = given.items ?? given;
  return [...shape.properties].flatMap(([key, child]): Output[] => {
    const inner = child.items ?? child;
    if (inner.properties.size === 0) return [{ words: wordsOf(key), shape: child, holders }];
    if (depth >= MAX_DEPTH) return [];
    const named = [holderName(key), holderName(inner.name)].filter(Boolean);
    return outputsOf(inner, holderName(key) ? named : [...holders, ...named], depth + 1);
  });
}

/** The part of an output that describes one record: itself, or the items of the list that it wraps. */
export function recordShape(output: Shape): Shape | undefined {
  const wrapped = [...output.properties.values()].map((child) => child.items ?? child);
  return [output.items ?? output, ...wrapped].find(
    (shape) => shape.properties.size >= 2 && ID_FIELDS.some((name) => shape.properties.has(name)),
  );
}

const isFlat = ({ properties }: Shape): boolean =>
  properties.size >= 3 && [...properties.values()].every((child) => (child.items ?? child).properties.size === 0);

/** The part of an output that is a set of plain values, whether or not it has an id. */
export const viewShape = (output: Shape): Shape | undefined =>
  recordShape(output) ??
  [output.items ?? output, ...[...output.properties.values()].map((child) => child.items ?? child)].find(isFlat);
