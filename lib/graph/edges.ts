import { edgeKey } from '../profile/corrections';
import { type EdgeKind, type Effect, type Entry, type Fact, kindOfFact } from '../profile/profile';
import { groupBy, unique, uniqueBy } from '../support/lists';
import { type Graph, producersOf, provides } from './graph';

export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
}

/** From each kind of edge to the tools that a tool leads to. It may hold the tool itself, which is no edge. */
export type Fan = ReadonlyMap<EdgeKind, ReadonlySet<string>>;

/** Tools that provide the same facts share one set, so the fans of a whole graph take little memory. */
export function fansOf(graph: Graph): (from: string) => Fan {
  const shared = new Map<string, Set<string>>();
  const corrections = groupBy(graph.corrected.values(), ({ from }) => from);
  const consumersOf = (facts: Fact[]): Set<string> => {
    const key = facts.join('\n');
    const targets =
      shared.get(key) ??
      new Set(facts.flatMap((fact) => graph.facts.get(fact)?.consumers.map(({ tool }) => tool) ?? []));
    shared.set(key, targets);
    return targets;
  };
  return (from) => {
    const facts = groupBy(unique((graph.profiles.get(from) ?? []).flatMap(provides)), kindOfFact);
    const fan = new Map([...facts].map(([kind, group]) => [kind, consumersOf(group)]));
    for (const { kind, to, present } of corrections.get(from) ?? []) {
      const targets = new Set(fan.get(kind));
      if (present) targets.add(to);
      else targets.delete(to);
      fan.set(kind, targets);
    }
    return fan;
  };
}

export function countEdges(graph: Graph): number {
  const fanOf = fansOf(graph);
  let count = 0;
  for (const from of graph.tools.keys()) {
    for (const targets of fanOf(from).values()) count += targets.size - Number(targets.has(from));
  }
  return count;
}

export function* edgesOf(graph: Graph): Generator<Edge> {
  const fanOf = fansOf(graph);
  for (const from of graph.tools.keys()) {
    for (const [kind, targets] of fanOf(from)) for (const to of targets) if (to !== from) yield { from, to, kind };
  }
}

export const isRemoved = (graph: Graph, edge: Edge): boolean =>
  graph.corrected.size > 0 && graph.corrected.get(edgeKey(edge))?.present === false;

/** The edges into one tool, each with the need that it meets or the correction that added it. */
export function edgesInto(graph: Graph, to: string): (Edge & Entry)[] {
  const needs = uniqueBy(
    (graph.profiles.get(to) ?? []).flatMap((profile) => profile.needs),
    ({ fact }) => fact,
  );
  const found = needs.flatMap(({ fact, reason, origin }) =>
    producersOf(graph, fact).map(({ tool: from }) => ({ from, to, kind: kindOfFact(fact), reason, origin })),
  );
  const added = [...graph.corrected.values()].filter((edge) => edge.to === to && edge.present);
  return uniqueBy([...added, ...found], ({ from, kind }) => `${kind} ${from}`).filter(
    (edge) => edge.from !== to && !isRemoved(graph, edge),
  );
}

export function edgesFrom(graph: Graph, from: string): Edge[] {
  return [...fansOf(graph)(from)].flatMap(([kind, targets]) =>
    [...targets].flatMap((to) => (to === from ? [] : { from, to, kind })),
  );
}

/** Which effect of one tool meets which need of the other. An edge that someone added has only their reason. */
export function explainEdge(graph: Graph, edge: Edge): { effect?: Effect; need: Entry }[] {
  const effects = (graph.profiles.get(edge.from) ?? []).flatMap((profile) => profile.effects);
  const met = (graph.profiles.get(edge.to) ?? []).flatMap(({ needs }) =>
    needs.flatMap((need) => {
      const effect =
        kindOfFact(need.fact) === edge.kind && effects.find(({ provides }) => provides.includes(need.fact));
      return effect ? [{ effect, need }] : [];
    }),
  );
  const added = graph.corrected.get(edgeKey(edge));
  return added ? (added.present ? [{ need: added }] : []) : uniqueBy(met, ({ need }) => need.reason);
}
