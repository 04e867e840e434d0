import { type EdgeKind, type Fact, kindOfFact } from '../profile/profile';
import { groupBy, unique } from '../support/lists';
import { type Graph, provides } from './graph';

export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
}

/** For each tool and kind of edge, the tools that it leads to. Tools that provide the same facts share one set. */
function* fans(graph: Graph): Generator<{ from: string; kind: EdgeKind; targets: ReadonlySet<string> }> {
  const shared = new Map<string, Set<string>>();
  const consumersOf = (facts: Fact[]): Set<string> => {
    const key = facts.join('\n');
    const targets =
      shared.get(key) ??
      new Set(facts.flatMap((fact) => graph.facts.get(fact)?.consumers.map(({ tool }) => tool) ?? []));
    shared.set(key, targets);
    return targets;
  };
  for (const [from, profiles] of graph.profiles) {
    for (const [kind, facts] of groupBy(unique(profiles.flatMap(provides)), kindOfFact)) {
      yield { from, kind, targets: consumersOf(facts) };
    }
  }
}

export function countEdges(graph: Graph): number {
  let count = 0;
  for (const { from, targets } of fans(graph)) count += targets.size - Number(targets.has(from));
  return count;
}

export function* edgesOf(graph: Graph): Generator<Edge> {
  for (const { from, kind, targets } of fans(graph)) {
    for (const to of targets) if (to !== from) yield { from, to, kind };
  }
}
