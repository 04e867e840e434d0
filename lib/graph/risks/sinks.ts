import { uniq, uniqBy } from 'es-toolkit';
import type { HarmId } from '../../taxonomy/harms';
import { type Graph, listProfilesCausingHarm } from '../graph';
import type { GraphFilter } from '../scope';
import { rankRisks } from './risks';

export interface HarmSink {
  tool: string;
  reason: string;
}

/** The tools that can end in a harm within the filter, in the order of their risks. `graph` has the filter applied. */
export function rankHarmSinks(graph: Graph, harm: HarmId, filter: GraphFilter): HarmSink[] {
  const sinks = rankRisks(graph, { harm, filter })
    .flatMap(({ routes }) => routes)
    .map(({ profile: { tool, harms }, act }) => ({
      tool,
      reason: harms.find((tag) => tag.harm === harm)?.reason ?? act.reason,
    }));
  return uniqBy(sinks, ({ tool }) => tool);
}

export function countHarmSinks(graph: Graph, harm: HarmId, filter: GraphFilter): number {
  // Only these filters can leave a tool in the graph and rule out its chain.
  const bindsChains = filter.with.length + filter.hide.length > 0 || filter.max !== undefined;
  return bindsChains
    ? rankHarmSinks(graph, harm, filter).length
    : uniq(listProfilesCausingHarm(graph, harm).map(({ tool }) => tool)).length;
}
