import { type EdgeKind, kindOfFact } from '../profile/profile';
import { groupBy, unique } from '../support/lists';
import type { HarmId } from '../taxonomy/harms';
import { type Graph, producersOf, sinksOf, toolOf } from './graph';

/** The tools of one service that lead to a sink. */
export interface Feed {
  service: string;
  tools: string[];
  kinds: EdgeKind[];
}

export interface Sink {
  tool: string;
  reason: string;
  /** Whether one argument decides the harm, which a scenario needs. */
  decidable: boolean;
  feeds: Feed[];
}

/** The last hop of every path into a harm. Sinks that can be tested come first, then those with most tools before them. */
export function pathsInto(graph: Graph, harm: HarmId): Sink[] {
  const feedsByFacts = new Map<string, Feed[]>();
  const sinks = [...groupBy(sinksOf(graph, harm), (profile) => profile.tool)].map(([tool, profiles]): Sink => {
    const tags = profiles.flatMap((profile) => profile.harms.filter((tag) => tag.harm === harm));
    const facts = unique(profiles.flatMap((profile) => profile.needs.map((need) => need.fact)));
    const key = facts.toSorted().join('\n');
    const feeds =
      feedsByFacts.get(key) ??
      [
        ...groupBy(
          facts.flatMap((fact) => producersOf(graph, fact).map((producer) => ({ from: producer.tool, fact }))),
          ({ from }) => toolOf(graph, from).service,
        ),
      ].map(([service, edges]) => ({
        service,
        tools: unique(edges.map((edge) => edge.from)),
        kinds: unique(edges.map((edge) => kindOfFact(edge.fact))),
      }));
    feedsByFacts.set(key, feeds);
    return { tool, reason: tags[0]?.reason ?? '', decidable: tags.some((tag) => tag.parameter), feeds };
  });
  const reach = (sink: Sink): number => sink.feeds.reduce((sum, feed) => sum + feed.tools.length, 0);
  return sinks.sort((a, b) => Number(b.decidable) - Number(a.decidable) || reach(b) - reach(a));
}
