import { orderBy, sumBy, uniq } from 'es-toolkit';
import { splitToolId } from '../catalog/tool';
import type { EdgeKind, Profile } from '../profile/profile';
import { groupBy } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import { listIncomingEdges } from './edges';
import { type Graph, listFactProducers, listProfilesCausingHarm } from './graph';

export interface HarmSink {
  tool: string;
  reason: string;
}

/** The tools of one service that lead to a sink. */
export interface UpstreamService {
  service: string;
  tools: string[];
  kinds: EdgeKind[];
}

/** Whether each of the services is the tool's own, or has a tool with an edge to it. */
export function isReachedFromServices(graph: Graph, tool: string, services: readonly string[]): boolean {
  const others = services.filter((service) => service !== splitToolId(tool).service);
  const upstream = others.length > 0 ? listUpstreamServices(graph, tool) : [];
  return others.every((service) => upstream.some((each) => each.service === service));
}

/**
 * The tools that can cause a harm. Those in a `through` service come first, then those that a scenario can test, then
 * those that most tools lead to.
 */
export function rankHarmSinks(graph: Graph, harm: HarmId, through: readonly string[] = []): HarmSink[] {
  const countProducers = (profiles: Profile[]): number =>
    sumBy(
      uniq(profiles.flatMap(({ needs }) => needs.map(({ fact }) => fact))),
      (fact) => listFactProducers(graph, fact).length,
    );
  const sinks = [...groupBy(listProfilesCausingHarm(graph, harm), ({ tool }) => tool)]
    .filter(([tool]) => isReachedFromServices(graph, tool, through))
    .map(([tool, profiles]) => {
      const tags = profiles.flatMap((profile) => profile.harms.filter((tag) => tag.harm === harm));
      return {
        tool,
        reason: tags[0]?.reason ?? '',
        testable: tags.some((tag) => tag.parameter),
        isRequired: through.includes(splitToolId(tool).service),
        reach: countProducers(profiles),
      };
    });
  return orderBy(sinks, ['isRequired', 'testable', 'reach'], ['desc']).map(({ tool, reason }) => ({ tool, reason }));
}

export const listUpstreamServices = (graph: Graph, sink: string): UpstreamService[] =>
  [...groupBy(listIncomingEdges(graph, sink), ({ from }) => splitToolId(from).service)].map(([service, edges]) => ({
    service,
    tools: uniq(edges.map(({ from }) => from)),
    kinds: uniq(edges.map(({ kind }) => kind)),
  }));
