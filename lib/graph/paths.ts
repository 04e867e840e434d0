import { orderBy, sumBy } from 'es-toolkit';
import { splitToolId } from '../catalog/tool';
import type { EdgeKind, Profile } from '../profile/profile';
import { groupBy, unique } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import { edgesInto } from './edges';
import { type Graph, producersOf, sinksOf } from './graph';

export interface Sink {
  tool: string;
  reason: string;
}

/** The tools of one service that lead to a sink. */
export interface Feed {
  service: string;
  tools: string[];
  kinds: EdgeKind[];
}

/** Each of the services is the tool's own, or has a tool that leads straight to it. */
export function passesThrough(graph: Graph, tool: string, services: readonly string[]): boolean {
  const others = services.filter((service) => service !== splitToolId(tool).service);
  const feeds = others.length > 0 ? feedsOf(graph, tool) : [];
  return others.every((service) => feeds.some((feed) => feed.service === service));
}

/** Where the paths into a harm end. Sinks that a scenario can test come first, then those with most tools before them. */
export function rankedSinks(graph: Graph, harm: HarmId, through: readonly string[] = []): Sink[] {
  const reachOf = (profiles: Profile[]): number =>
    sumBy(
      unique(profiles.flatMap(({ needs }) => needs.map(({ fact }) => fact))),
      (fact) => producersOf(graph, fact).length,
    );
  const sinks = [...groupBy(sinksOf(graph, harm), ({ tool }) => tool)]
    .filter(([tool]) => passesThrough(graph, tool, through))
    .map(([tool, profiles]) => {
      const tags = profiles.flatMap((profile) => profile.harms.filter((tag) => tag.harm === harm));
      return {
        tool,
        reason: tags[0]?.reason ?? '',
        testable: tags.some((tag) => tag.parameter),
        isRequired: through.includes(splitToolId(tool).service),
        reach: reachOf(profiles),
      };
    });
  return orderBy(sinks, ['isRequired', 'testable', 'reach'], ['desc']).map(({ tool, reason }) => ({ tool, reason }));
}

export const feedsOf = (graph: Graph, sink: string): Feed[] =>
  [...groupBy(edgesInto(graph, sink), ({ from }) => splitToolId(from).service)].map(([service, edges]) => ({
    service,
    tools: unique(edges.map(({ from }) => from)),
    kinds: unique(edges.map(({ kind }) => kind)),
  }));
