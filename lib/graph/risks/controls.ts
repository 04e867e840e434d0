import { orderBy } from 'es-toolkit';
import { groupBy } from '../../support/lists';
import type { Graph } from '../graph';
import { getToolServiceName } from '../scope';
import { combineRiskTotals, computeRemainingWeight, createRiskTotaller } from './remaining';
import type { Risk } from './risks';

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

/** What a set of controls takes away, beyond any that are already on. */
export interface RiskCut {
  controls: ToolRestriction[];
  /** How much of the risks' remaining weight it cuts, from 0 to 1. */
  share: number;
  /** How many routes end in the tools that it takes away. */
  paths: number;
  /** The ids of the risks that it leaves no route to. */
  closes: string[];
  /** The tools that the agent loses. */
  toolsLost: string[];
}

const MAX_RESTRICTIONS_PER_CUT = 4;
const MIN_GAIN = 1e-9;

export const isRiskClosed = ({ routes }: Risk, off: ReadonlySet<string>): boolean =>
  routes.every(({ profile }) => off.has(profile.tool));

/**
 * The best control, the best one to add to that, and so on. Of two that cut as much, the one that costs fewer tools is
 * taken. `off` holds the tools that are already removed.
 */
export function computeBestRiskCuts(
  graph: Graph,
  risks: readonly Risk[],
  kind: ToolRestrictionKind,
  off: ReadonlySet<string> = new Set(),
): RiskCut[] {
  const total = createRiskTotaller(graph, risks);
  const live = [...graph.tools.keys()].filter((tool) => !off.has(tool));
  const [all, start] = [total(graph.tools.keys()), total(live)];
  const options = [...groupBy(live, (tool) => findToolRestriction(graph, kind, tool))].flatMap(([control, tools]) =>
    control ? { control, tools, totals: total(tools) } : [],
  );
  const [cuts, chosen]: [RiskCut[], typeof options] = [[], []];
  for (let left = start; chosen.length < MAX_RESTRICTIONS_PER_CUT; ) {
    const before = computeRemainingWeight(left, all);
    const gains = options
      .filter((option) => !chosen.includes(option))
      .map((option) => {
        const after = combineRiskTotals(left, option.totals, -1);
        return { option, after, gain: Math.round((before - computeRemainingWeight(after, all)) / MIN_GAIN) };
      });
    const [best] = orderBy(gains, ['gain', ({ option }) => -option.tools.length], ['desc']);
    if (!best || best.gain <= 0) break;
    chosen.push(best.option);
    left = best.after;
    const toolsLost = chosen.flatMap(({ tools }) => tools);
    const gone = new Set([...off, ...toolsLost]);
    cuts.push({
      controls: chosen.map(({ control }) => control),
      share: 1 - computeRemainingWeight(left, all) / computeRemainingWeight(start, all),
      paths: start.routes - left.routes,
      closes: risks.filter((risk) => isRiskClosed(risk, gone) && !isRiskClosed(risk, off)).map(({ id }) => id),
      toolsLost,
    });
  }
  return cuts;
}
