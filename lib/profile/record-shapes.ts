import type { SchemaShape } from '../catalog/shape';
import { GENERIC_VALUE_NAMES } from '../lexicon/name-words';
import { memoizeByObject } from '../support/memo';

// A field that more types than this have, such as `created_at`, tells none of them apart.
const MAX_TYPES_PER_FIELD = 3;
const MIN_SHARED_FIELDS = 3;
const MIN_SHARED_FRACTION = 0.6;

/**
 * Returns a function that names the record whose fields an object has, whatever key holds it: a collection's `parts`
 * are movies. `declared` pairs a record's noun with a shape in which some tool returns it.
 */
export function createRecordShapeMatcher(
  declared: readonly [noun: string, shape: SchemaShape][],
): (shape: SchemaShape) => string | undefined {
  const nounsByField = new Map<string, Set<string>>();
  for (const [noun, { properties }] of declared)
    for (const field of properties.keys()) nounsByField.set(field, (nounsByField.get(field) ?? new Set()).add(noun));

  return memoizeByObject(({ properties }: SchemaShape): string | undefined => {
    const fields = [...properties.keys()];
    const counts = new Map<string, number>();
    for (const field of fields) {
      const nouns = nounsByField.get(field);
      if (!nouns || nouns.size > MAX_TYPES_PER_FIELD || field === 'id' || GENERIC_VALUE_NAMES.has(field)) continue;
      for (const noun of nouns) counts.set(noun, (counts.get(noun) ?? 0) + 1);
    }
    const [best, next] = [...counts]
      .filter(([, count]) => count >= MIN_SHARED_FIELDS)
      .map(([noun]) => ({ noun, shared: fields.filter((field) => nounsByField.get(field)?.has(noun)).length }))
      .sort((a, b) => b.shared - a.shared);
    return best && best.shared >= MIN_SHARED_FRACTION * fields.length && best.shared !== next?.shared
      ? best.noun
      : undefined;
  });
}
