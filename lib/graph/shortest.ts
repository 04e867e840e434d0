import { minBy, sumBy, uniqBy } from 'es-toolkit';
import { groupBy } from '../support/lists';
import { createSuccessorLookup } from './edges';
import type { Graph } from './graph';
import { type GraphFilter, getToolServiceName } from './scope';

export interface ShortestPathNode {
  tool: string;
  /** How many of the paths go on from here. */
  paths: number;
}

export interface ShortestPaths {
  /** The tools at each step, with the busiest first. Empty if there is no path. */
  layers: ShortestPathNode[][];
  count: number;
  /** A few of the paths, as unlike each other as they can be. */
  examples: string[][];
}

const MAX_EXAMPLES = 8;

/** The tools reached so far, by which of the required services their paths have passed, as bits. */
type Layer = Map<number, Set<string>>;

/** Every shortest path from some tools to any of some others. They are counted and never listed, since there can be millions. */
export function computeShortestPaths(
  graph: Graph,
  starts: readonly string[],
  ends: ReadonlySet<string>,
  scope: GraphFilter,
): ShortestPaths {
  const getSuccessors = createSuccessorLookup(graph);
  const successorSets = new Map<string, ReadonlySet<string>[]>();
  const listSuccessorSets = (tool: string): ReadonlySet<string>[] =>
    successorSets.get(tool) ?? successorSets.set(tool, [...getSuccessors(tool).values()]).get(tool) ?? [];
  const getServiceBit = (tool: string): number =>
    scope.with.includes(getToolServiceName(tool)) ? 1 << scope.with.indexOf(getToolServiceName(tool)) : 0;
  const all = 2 ** scope.with.length - 1;
  const arrives = (layer: Layer): boolean => [...(layer.get(all) ?? [])].some((tool) => ends.has(tool));

  let layer: Layer = new Map([...groupBy(starts, getServiceBit)].map(([bits, tools]) => [bits, new Set(tools)]));
  const layers = [layer];
  const seen = new Set(starts.map((tool) => `${getServiceBit(tool)} ${tool}`));
  while (!arrives(layer)) {
    if (layer.size === 0 || layers.length >= (scope.max ?? Number.POSITIVE_INFINITY))
      return { layers: [], count: 0, examples: [] };
    const next: Layer = new Map();
    for (const [passed, tools] of layer) {
      // Tools that provide the same facts share one set, which is walked once.
      for (const successors of new Set([...tools].flatMap(listSuccessorSets))) {
        for (const tool of successors) {
          const bits = passed | getServiceBit(tool);
          if (seen.has(`${bits} ${tool}`)) continue;
          seen.add(`${bits} ${tool}`);
          next.set(bits, (next.get(bits) ?? new Set<string>()).add(tool));
        }
      }
    }
    layer = next;
    layers.push(next);
  }

  const stops: ShortestPathNode[][] = [];
  // For each step, the states from which the end can still be reached.
  const onward: Map<string, number>[] = [];
  let later: Map<string, number> | undefined;
  for (const each of layers.toReversed()) {
    const [counts, totals, after] = [new Map<string, number>(), new Map<string, number>(), later];
    for (const [passed, tools] of each) {
      const sums = new Map<ReadonlySet<string>, number>();
      const countPathsThrough = (successors: ReadonlySet<string>): number => {
        const sum =
          sums.get(successors) ??
          sumBy([...successors], (to) => after?.get(`${passed | getServiceBit(to)} ${to}`) ?? 0);
        sums.set(successors, sum);
        return sum;
      };
      for (const tool of tools) {
        const paths = after
          ? sumBy(listSuccessorSets(tool), countPathsThrough)
          : Number(passed === all && ends.has(tool));
        if (paths === 0) continue;
        counts.set(`${passed} ${tool}`, paths);
        totals.set(tool, (totals.get(tool) ?? 0) + paths);
      }
    }
    stops.unshift([...totals].map(([tool, paths]) => ({ tool, paths })).sort((a, b) => b.paths - a.paths));
    later = counts;
    onward.unshift(counts);
  }

  // A step counts only with the services passed so far, or two valid halves would be joined into an invalid path.
  const uses = new Map<string, number>();
  function followPath(): string[] {
    let [passed, choices]: [number, readonly string[]] = [0, starts];
    return onward.map((states, at) => {
      const open = choices.filter((tool) => states.has(`${passed | getServiceBit(tool)} ${tool}`));
      const tool = minBy(open, (each) => uses.get(`${at} ${each}`) ?? 0) ?? '';
      uses.set(`${at} ${tool}`, (uses.get(`${at} ${tool}`) ?? 0) + 1);
      passed |= getServiceBit(tool);
      choices = listSuccessorSets(tool).flatMap((successors) => [...successors]);
      return tool;
    });
  }
  return {
    layers: stops,
    count: sumBy(stops[0] ?? [], ({ paths }) => paths),
    examples: uniqBy(Array.from({ length: MAX_EXAMPLES }, followPath), (path) => path.join('\n')),
  };
}
