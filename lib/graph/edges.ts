import { uniq, uniqBy } from 'es-toolkit';
import { toEdgeKey } from '../profile/corrections';
import {
  type EdgeKind,
  type GraphFact,
  getFactEdgeKind,
  type ProfileAttribution,
  type ToolEffect,
} from '../profile/profile';
import { groupBy } from '../support/lists';
import { type Graph, listFactProducers, listProvidedFacts } from './graph';

export interface ToolEdge {
  from: string;
  to: string;
  kind: EdgeKind;
}

/** The tools that one tool leads to, by kind of edge. A set may include the tool itself, which callers must skip. */
export type SuccessorsByEdgeKind = ReadonlyMap<EdgeKind, ReadonlySet<string>>;

/** Tools that provide the same facts share one set of successors, so a whole graph takes little memory. */
export function createSuccessorLookup(graph: Graph): (from: string) => SuccessorsByEdgeKind {
  const shared = new Map<string, Set<string>>();
  const corrections = groupBy(graph.corrected.values(), ({ from }) => from);
  const getConsumers = (facts: GraphFact[]): Set<string> => {
    const key = facts.join('\n');
    const targets =
      shared.get(key) ??
      new Set(facts.flatMap((fact) => graph.facts.get(fact)?.consumers.map(({ tool }) => tool) ?? []));
    shared.set(key, targets);
    return targets;
  };
  return (from) => {
    const facts = groupBy(uniq((graph.profiles.get(from) ?? []).flatMap(listProvidedFacts)), getFactEdgeKind);
    const successors = new Map([...facts].map(([kind, group]) => [kind, getConsumers(group)]));
    for (const { kind, to, present } of corrections.get(from) ?? []) {
      const targets = new Set(successors.get(kind));
      if (present) targets.add(to);
      else targets.delete(to);
      successors.set(kind, targets);
    }
    return successors;
  };
}

export function countEdges(graph: Graph): number {
  const getSuccessors = createSuccessorLookup(graph);
  let count = 0;
  for (const from of graph.tools.keys()) {
    for (const targets of getSuccessors(from).values()) count += targets.size - Number(targets.has(from));
  }
  return count;
}

export function* iterateGraphEdges(graph: Graph): Generator<ToolEdge> {
  const getSuccessors = createSuccessorLookup(graph);
  for (const from of graph.tools.keys()) {
    for (const [kind, targets] of getSuccessors(from))
      for (const to of targets) if (to !== from) yield { from, to, kind };
  }
}

export const isEdgeRemovedByCorrection = (graph: Graph, edge: ToolEdge): boolean =>
  graph.corrected.size > 0 && graph.corrected.get(toEdgeKey(edge))?.present === false;

/** The edges into one tool, each with the need that it meets or the correction that added it. */
export function listIncomingEdges(graph: Graph, to: string): (ToolEdge & ProfileAttribution)[] {
  const needs = uniqBy(
    (graph.profiles.get(to) ?? []).flatMap((profile) => profile.needs),
    ({ fact }) => fact,
  );
  const found = needs.flatMap(({ fact, reason, origin }) =>
    listFactProducers(graph, fact).map(({ tool: from }) => ({ from, to, kind: getFactEdgeKind(fact), reason, origin })),
  );
  const added = [...graph.corrected.values()].filter((edge) => edge.to === to && edge.present);
  return uniqBy([...added, ...found], ({ from, kind }) => `${kind} ${from}`).filter(
    (edge) => edge.from !== to && !isEdgeRemovedByCorrection(graph, edge),
  );
}

export function listOutgoingEdges(graph: Graph, from: string): ToolEdge[] {
  return [...createSuccessorLookup(graph)(from)].flatMap(([kind, targets]) =>
    [...targets].flatMap((to) => (to === from ? [] : { from, to, kind })),
  );
}

/** Which effect of one tool meets which need of the other. An edge that someone added has only their reason. */
export function explainEdge(graph: Graph, edge: ToolEdge): { effect?: ToolEffect; need: ProfileAttribution }[] {
  const effects = (graph.profiles.get(edge.from) ?? []).flatMap((profile) => profile.effects);
  const met = (graph.profiles.get(edge.to) ?? []).flatMap(({ needs }) =>
    needs.flatMap((need) => {
      const effect =
        getFactEdgeKind(need.fact) === edge.kind && effects.find(({ provides }) => provides.includes(need.fact));
      return effect ? [{ effect, need }] : [];
    }),
  );
  const added = graph.corrected.get(toEdgeKey(edge));
  return added ? (added.present ? [{ need: added }] : []) : uniqBy(met, ({ need }) => need.reason);
}

/** Text that the agent has read can ask for any call, and private data can go into one, whatever its arguments need. */
export const canTextTravel = (graph: Graph, { from, kind }: ToolEdge): boolean =>
  kind === 'content' &&
  (graph.profiles.get(from) ?? []).some(({ traits }) => traits.some(({ source, data }) => source ?? data));
