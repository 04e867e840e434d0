import { sumBy } from 'es-toolkit';
import { describeCountOverLimit, describeSizeOverLimit, MEGABYTE } from '../catalog/limits';
import type { JsonPath } from '../catalog/lines';
import type { DocumentMistake } from '../catalog/mistakes';
import type { PatternBranch, PatternSet } from './format';

// Each variant is compared with every harmful tool.
export const MAX_PATTERN_VARIANTS = 1000;
export const MAX_VARIANT_DEPTH = 10;
/** With what each variant inherits written out. */
const MAX_PATTERN_BYTES = 10 * MEGABYTE;

interface LeafSize {
  path: JsonPath;
  depth: number;
  bytes: number;
}

function measureLeaves({ variants, ...own }: PatternBranch, path: JsonPath, depth = 0, inherited = 0): LeafSize[] {
  const bytes = inherited + Buffer.byteLength(JSON.stringify(own));
  if (!variants || depth > MAX_VARIANT_DEPTH) return [{ path, depth, bytes }];
  return variants.flatMap((each, at) => measureLeaves(each, [...path, 'variants', at], depth + 1, bytes));
}

/** Measures the set without writing its variants out, since that is what a large one would make costly. */
export function findPatternLimitMistake(set: PatternSet): DocumentMistake | undefined {
  const leaves = (['patterns', 'parts'] as const).flatMap((key) =>
    set[key].flatMap((branch, at) => measureLeaves(branch, [key, at])),
  );
  const deep = leaves.find(({ depth }) => depth > MAX_VARIANT_DEPTH);
  if (deep)
    return { path: deep.path, message: `Variants are nested deeper than the limit of ${MAX_VARIANT_DEPTH} levels.` };
  if (leaves.length > MAX_PATTERN_VARIANTS)
    return {
      path: [],
      message: `Your patterns and parts have ${describeCountOverLimit(MAX_PATTERN_VARIANTS, 'variants')}.`,
    };
  if (sumBy(leaves, ({ bytes }) => bytes) + Buffer.byteLength(JSON.stringify(set.background)) <= MAX_PATTERN_BYTES)
    return undefined;
  return {
    path: [],
    message: `With each variant written out, your patterns are ${describeSizeOverLimit(MAX_PATTERN_BYTES)}.`,
  };
}
