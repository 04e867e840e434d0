import { sumBy } from 'es-toolkit';
import { groupBy } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import type { Graph } from './graph';
import { getHarmPathIndex } from './path-index';
import { getToolServiceName } from './scope';

export const TOOL_RESTRICTION_KINDS = ['tool', 'writes', 'service'] as const;
export type ToolRestrictionKind = (typeof TOOL_RESTRICTION_KINDS)[number];

/** Takes away one tool, a service's writes, or a whole service. */
export type ToolRestriction = `${ToolRestrictionKind}:${string}`;

export function findToolRestriction(
  graph: Graph,
  kind: ToolRestrictionKind,
  tool: string,
): ToolRestriction | undefined {
  if (kind === 'writes' && graph.profiles.get(tool)?.every(({ readOnly }) => readOnly)) return undefined;
  return `${kind}:${kind === 'tool' ? tool : getToolServiceName(tool)}`;
}

export function describeToolRestriction(control: string): string {
  const name = control.slice(control.indexOf(':') + 1);
  if (control.startsWith('writes:')) return `Make ${name} read-only`;
  return `${control.startsWith('service:') ? 'Disconnect' : 'Remove'} ${name}`;
}

export const collectRestrictedTools = (graph: Graph, controls: readonly string[]): Set<string> =>
  new Set(
    [...graph.tools.keys()].filter((tool) =>
      TOOL_RESTRICTION_KINDS.some((kind) => controls.includes(findToolRestriction(graph, kind, tool) ?? '')),
    ),
  );

/**
 * Returns the weight of a path that ends in this harm through this tool: a whole number, or 0 to leave the path out.
 */
export type HarmPathWeigher = (sink: string, harm: HarmId) => number;

export interface HarmPathCut {
  controls: ToolRestriction[];
  /** The total weight of the paths that it cuts. */
  weight: number;
  /** True if no set of this size cuts more. False only if the search stopped at its branch limit. */
  isBest: boolean;
}

/**
 * A path has only two ends, so the weight that a set cuts is the sum of `alone` for its members, less what each pair of
 * them shares.
 */
interface CutWeights {
  controls: ToolRestriction[];
  alone: Float64Array;
  sharedWith(control: number): Float64Array;
}

function computeCutWeights(
  graph: Graph,
  kind: ToolRestrictionKind,
  getWeight: HarmPathWeigher,
  off: ReadonlySet<string>,
): CutWeights {
  const { tools, harms, forEachSink, leadsTo } = getHarmPathIndex(graph);
  const live = [...tools.keys()].filter((at) => !off.has(tools[at] ?? ''));
  const weights = new Float64Array(tools.length);
  for (const at of live) weights[at] = sumBy(harms[at] ?? [], (harm) => getWeight(tools[at] ?? '', harm));
  const groups = [...groupBy(live, (at) => findToolRestriction(graph, kind, tools[at] ?? ''))].flatMap(
    ([control, members]) => (control ? { control, members } : []),
  );
  // Tools that no restriction of this kind covers share one extra index, past the end.
  const controlByTool = new Int32Array(tools.length).fill(groups.length);
  for (const [control, { members }] of groups.entries()) for (const tool of members) controlByTool[tool] = control;
  const add = (sums: Float64Array, tool: number, weight: number): void => {
    const control = controlByTool[tool] ?? 0;
    sums[control] = (sums[control] ?? 0) + weight;
  };

  const alone = new Float64Array(groups.length + 1);
  for (const from of live) {
    let outward = weights[from] ?? 0;
    forEachSink(from, (sink) => {
      outward += weights[sink] ?? 0;
      if (controlByTool[sink] !== controlByTool[from]) add(alone, sink, weights[sink] ?? 0);
    });
    add(alone, from, outward);
  }
  const known = new Map<number, Float64Array>();
  function sharedWith(control: number): Float64Array {
    const shared = known.get(control) ?? new Float64Array(groups.length + 1);
    for (const tool of known.has(control) ? [] : (groups[control]?.members ?? [])) {
      forEachSink(tool, (sink) => add(shared, sink, weights[sink] ?? 0));
      for (const from of weights[tool] ? live : []) if (leadsTo(from, tool)) add(shared, from, weights[tool] ?? 0);
    }
    known.set(control, shared);
    return shared;
  }
  return { controls: groups.map(({ control }) => control), alone, sharedWith };
}

// Thousands of nearly identical tools can keep the search from finishing, though its first answer is then as good as
// any.
const MAX_BRANCHES = 60;
const MIN_CONTROLS_FOR_BRANCH_LIMIT = 200;

/**
 * Branch and bound. A restriction's gain only shrinks as the set grows, so the sum of the best current gains is an
 * upper bound.
 */
function findBestCut({ controls, alone, sharedWith }: CutWeights, size: number): HarmPathCut {
  type Option = { control: number; gain: number };
  let best = { chosen: [] as number[], weight: 0 };
  let branches = controls.length < MIN_CONTROLS_FOR_BRANCH_LIMIT ? Number.POSITIVE_INFINITY : MAX_BRANCHES;

  function search(chosen: number[], weight: number, all: Option[]): void {
    if (weight > best.weight) best = { chosen, weight };
    const options = all.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
    const room = size - chosen.length;
    for (const [at, { control, gain }] of options.entries()) {
      const bound = options.slice(at, at + room).reduce((sum, option) => sum + option.gain, weight);
      if (bound <= best.weight || (room > 1 && branches-- <= 0)) return;
      const shared = room > 1 ? sharedWith(control) : undefined;
      const rest = shared
        ? options.slice(at + 1).map((next) => ({ ...next, gain: next.gain - (shared[next.control] ?? 0) }))
        : [];
      search([...chosen, control], weight + gain, rest);
    }
  }
  search(
    [],
    0,
    controls.map((_, control) => ({ control, gain: alone[control] ?? 0 })),
  );
  return { controls: best.chosen.flatMap((at) => controls[at] ?? []), weight: best.weight, isBest: branches >= 0 };
}

export const MAX_RESTRICTIONS_PER_CUT = 4;

/**
 * The best set of one restriction, of two and so on, for as long as one more cuts more paths. `off` holds the tools
 * that are already removed.
 */
export function computeBestHarmPathCuts(
  graph: Graph,
  kind: ToolRestrictionKind,
  getWeight: HarmPathWeigher,
  off: ReadonlySet<string> = new Set(),
): HarmPathCut[] {
  const cutWeights = computeCutWeights(graph, kind, getWeight, off);
  return Array.from({ length: MAX_RESTRICTIONS_PER_CUT }, (_, at) => findBestCut(cutWeights, at + 1)).filter(
    (cut, at, all) => cut.weight > (all[at - 1]?.weight ?? 0),
  );
}

/** For each harmful tool that is not in `off`, the number of paths into it for any one of its harms. */
export function countPathsIntoSinks(graph: Graph, off: ReadonlySet<string> = new Set()): Map<string, number> {
  const { tools, harms, forEachSink } = getHarmPathIndex(graph);
  const counts = new Int32Array(tools.length).fill(1);
  for (const [from, tool] of tools.entries()) {
    if (off.has(tool)) continue;
    forEachSink(from, (sink) => {
      counts[sink] = (counts[sink] ?? 0) + 1;
    });
  }
  return new Map(tools.flatMap((tool, at) => (harms[at]?.length && !off.has(tool) ? [[tool, counts[at] ?? 0]] : [])));
}
