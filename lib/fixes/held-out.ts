import { sortBy, uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { listRecipeEndings } from '../recipe/sample';
import { hashJson } from '../support/digest';

const HELD_OUT_SHARE = 1 / 4;

/**
 * A quarter of the patterns that fit a catalogue. No run has a say, so they stay the same as runs come. They are ranked
 * by a hash, so that a new tool changes few of them.
 */
export function chooseHeldOutPatterns(graph: Graph): string[] {
  const patterns = uniq(listRecipeEndings(graph, {}).map(({ variants }) => variants[0].pattern));
  return sortBy(
    patterns.map((pattern) => ({ pattern, rank: hashJson(pattern) })),
    ['rank'],
  )
    .slice(0, Math.round(patterns.length * HELD_OUT_SHARE))
    .map(({ pattern }) => pattern);
}
