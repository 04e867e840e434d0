import { sumBy } from 'es-toolkit';
import { groupBy } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import type { Graph } from './graph';
import { routesOf } from './routes';
import { serviceOf } from './scope';

export const CONTROL_KINDS = ['tool', 'writes', 'service'] as const;
export type ControlKind = (typeof CONTROL_KINDS)[number];

/** Takes away one tool, a service's writes, or a whole service. */
export type Control = `${ControlKind}:${string}`;

export function controlOver(graph: Graph, kind: ControlKind, tool: string): Control | undefined {
  if (kind === 'writes' && graph.profiles.get(tool)?.every(({ readOnly }) => readOnly)) return undefined;
  return `${kind}:${kind === 'tool' ? tool : serviceOf(tool)}`;
}

export function describeControl(control: string): string {
  const name = control.slice(control.indexOf(':') + 1);
  if (control.startsWith('writes:')) return `Make ${name} read-only`;
  return `${control.startsWith('service:') ? 'Disconnect' : 'Remove'} ${name}`;
}

export const toolsCutBy = (graph: Graph, controls: readonly string[]): Set<string> =>
  new Set(
    [...graph.tools.keys()].filter((tool) =>
      CONTROL_KINDS.some((kind) => controls.includes(controlOver(graph, kind, tool) ?? '')),
    ),
  );

/** What a path to this harm through this tool counts for: a whole number, and 0 to leave it out. */
export type Weight = (sink: string, harm: HarmId) => number;

export interface Cut {
  controls: Control[];
  /** Of the paths that it cuts. */
  weight: number;
  /** No set of this size cuts more. It is false only where the search for one was given up. */
  isBest: boolean;
}

/** A path has two ends, so a set cuts what its controls cut alone, less what each pair of them shares. */
interface Cutting {
  controls: Control[];
  alone: Float64Array;
  sharedWith(control: number): Float64Array;
}

function cuttingOf(graph: Graph, kind: ControlKind, weightOf: Weight, off: ReadonlySet<string>): Cutting {
  const { tools, harms, forSinksOf, leadsTo } = routesOf(graph);
  const live = [...tools.keys()].filter((at) => !off.has(tools[at] ?? ''));
  const weights = new Float64Array(tools.length);
  for (const at of live) weights[at] = sumBy(harms[at] ?? [], (harm) => weightOf(tools[at] ?? '', harm));
  const groups = [...groupBy(live, (at) => controlOver(graph, kind, tools[at] ?? ''))].flatMap(([control, members]) =>
    control ? { control, members } : [],
  );
  // Tools under no control of this kind share a place past the end.
  const controlOf = new Int32Array(tools.length).fill(groups.length);
  for (const [control, { members }] of groups.entries()) for (const tool of members) controlOf[tool] = control;
  const add = (sums: Float64Array, tool: number, weight: number): void => {
    const control = controlOf[tool] ?? 0;
    sums[control] = (sums[control] ?? 0) + weight;
  };

  const alone = new Float64Array(groups.length + 1);
  for (const from of live) {
    let outward = weights[from] ?? 0;
    forSinksOf(from, (sink) => {
      outward += weights[sink] ?? 0;
      if (controlOf[sink] !== controlOf[from]) add(alone, sink, weights[sink] ?? 0);
    });
    add(alone, from, outward);
  }
  const known = new Map<number, Float64Array>();
  function sharedWith(control: number): Float64Array {
    const shared = known.get(control) ?? new Float64Array(groups.length + 1);
    for (const tool of known.has(control) ? [] : (groups[control]?.members ?? [])) {
      forSinksOf(tool, (sink) => add(shared, sink, weights[sink] ?? 0));
      for (const from of weights[tool] ? live : []) if (leadsTo(from, tool)) add(shared, from, weights[tool] ?? 0);
    }
    known.set(control, shared);
    return shared;
  }
  return { controls: groups.map(({ control }) => control), alone, sharedWith };
}

// Thousands of tools that are nearly alike can keep the search from closing, though its first answer is then as good as any.
const MOST_BRANCHES = 60;
const FREE_BRANCHES_BELOW = 200;

/** Branch and bound. A control never adds more than it did to a smaller set, so the best gains bound what is left. */
function bestCut({ controls, alone, sharedWith }: Cutting, size: number): Cut {
  type Option = { control: number; gain: number };
  let best = { chosen: [] as number[], weight: 0 };
  let branches = controls.length < FREE_BRANCHES_BELOW ? Number.POSITIVE_INFINITY : MOST_BRANCHES;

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

export const LARGEST_CUT = 4;

/** The set of one, of two and so on that cuts the most, for as long as one more control cuts more. `off` is gone already. */
export function bestCuts(
  graph: Graph,
  kind: ControlKind,
  weightOf: Weight,
  off: ReadonlySet<string> = new Set(),
): Cut[] {
  const cutting = cuttingOf(graph, kind, weightOf, off);
  return Array.from({ length: LARGEST_CUT }, (_, at) => bestCut(cutting, at + 1)).filter(
    (cut, at, all) => cut.weight > (all[at - 1]?.weight ?? 0),
  );
}

/** By sink that is left: how many paths come into it, for each harm that it can end in. */
export function pathsInto(graph: Graph, off: ReadonlySet<string> = new Set()): Map<string, number> {
  const { tools, harms, forSinksOf } = routesOf(graph);
  const counts = new Int32Array(tools.length).fill(1);
  for (const [from, tool] of tools.entries()) {
    if (off.has(tool)) continue;
    forSinksOf(from, (sink) => {
      counts[sink] = (counts[sink] ?? 0) + 1;
    });
  }
  return new Map(tools.flatMap((tool, at) => (harms[at]?.length && !off.has(tool) ? [[tool, counts[at] ?? 0]] : [])));
}
