import { sumBy } from 'es-toolkit';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import { REACHES, STEERING_SOURCES } from '../../taxonomy/exposure';
import type { Graph } from '../graph';
import { getAgentExposure } from './exposure';
import type { Risk } from './risks';
import { NO_DATA_WEIGHT, WEIGHT_BY_LEVEL, WEIGHT_BY_REACH, WEIGHT_BY_SEVERITY } from './weights';

/**
 * What some tools add to the agent's risk. The totals of two sets of tools add up, so the effect of taking any set away
 * is one subtraction.
 */
export interface RiskTotals {
  routes: number;
  /** The gravity of the routes that end in them, with leaks apart, since those need data. */
  acts: number;
  leaks: number;
  /** How many of them read private data. */
  readers: number;
  /** How many of them bring in text, at each of `REACHES`. */
  sources: number[];
}

const NOTHING: RiskTotals = { routes: 0, acts: 0, leaks: 0, readers: 0, sources: REACHES.map(() => 0) };

export const combineRiskTotals = (a: RiskTotals, b: RiskTotals, sign: 1 | -1 = 1): RiskTotals => ({
  routes: a.routes + sign * b.routes,
  acts: a.acts + sign * b.acts,
  leaks: a.leaks + sign * b.leaks,
  readers: a.readers + sign * b.readers,
  sources: a.sources.map((count, at) => count + sign * (b.sources[at] ?? 0)),
});

/** Returns a function that totals any tools. A risk's gravity is shared among its routes, so twenty ways to post are one risk. */
export function createRiskTotaller(graph: Graph, risks: readonly Risk[]): (tools: Iterable<string>) => RiskTotals {
  const byTool = new Map<string, RiskTotals>();
  const add = (tool: string, part: Partial<RiskTotals>): unknown =>
    byTool.set(tool, combineRiskTotals(byTool.get(tool) ?? NOTHING, { ...NOTHING, ...part }));
  for (const { act, routes, gravity } of risks) {
    const getShare = ({ act: { severity }, level }: Risk['lead']): number =>
      WEIGHT_BY_SEVERITY[severity] * WEIGHT_BY_LEVEL[level];
    const whole = sumBy(routes, getShare);
    for (const route of routes)
      add(route.profile.tool, {
        routes: 1,
        [DANGEROUS_ACTS[act].isLeak ? 'leaks' : 'acts']: (gravity * getShare(route)) / whole,
      });
  }
  const { sources, data } = getAgentExposure(graph);
  for (const { kind, service, profiles } of sources) {
    // A caller steers through every tool of the service that serves them.
    const own = kind === 'caller' ? (graph.services.get(service)?.profiles ?? []) : profiles;
    const counts = REACHES.map((reach) => Number(reach === STEERING_SOURCES[kind].reach));
    for (const { tool } of own) add(tool, { sources: counts });
  }
  for (const { tool } of data.flatMap(({ profiles }) => profiles)) add(tool, { readers: 1 });
  return (tools) => [...tools].reduce((sum, tool) => combineRiskTotals(sum, byTool.get(tool) ?? NOTHING), NOTHING);
}

/**
 * The weight of the risks that are left. Taking away one source of many changes nothing, since any other steers as
 * well. `all` is the totals before anything was taken away.
 */
export function computeRemainingWeight(left: RiskTotals, all: RiskTotals): number {
  const reach = REACHES[left.sources.findLastIndex((count) => count > 0)] ?? 'mistake';
  const leaks = left.leaks * (left.readers === 0 && all.readers > 0 ? NO_DATA_WEIGHT : 1);
  // Sums of shares leave a rounding error where nothing is left.
  return left.routes === 0 ? 0 : WEIGHT_BY_REACH[reach] * (left.acts + leaks);
}
