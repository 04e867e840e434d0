import { splitToolId } from '../catalog/tool';
import { type EdgeKind, kindOfFact, type Profile } from '../profile/profile';
import type { Graph } from './graph';

/** One set of filters, which binds the picture, its counts and the sampler alike. */
export interface Scope {
  /** Services that every path must pass through. */
  with: string[];
  without: string[];
  /** Kinds of edge that no path may use. */
  hide: EdgeKind[];
  /** In steps. */
  min?: number;
  max?: number;
}

export const WHOLE: Scope = { with: [], without: [], hide: [] };

export const serviceOf = (tool: string): string => splitToolId(tool).service;

/** The graph without the services and edges that a scope leaves out. */
export function within(graph: Graph, { without, hide }: Scope): Graph {
  if (without.length + hide.length === 0) return graph;
  const isIn = (tool: string): boolean => !without.includes(serviceOf(tool));
  const kept = (profiles: Profile[]): Profile[] => profiles.filter(({ tool }) => isIn(tool));
  const where = <K, V>(map: ReadonlyMap<K, V>, passes: (key: K, value: V) => boolean): [K, V][] =>
    [...map].filter(([key, value]) => passes(key, value));
  return {
    ...graph,
    services: new Map(where(graph.services, (name) => !without.includes(name))),
    tools: new Map(where(graph.tools, isIn)),
    profiles: new Map(where(graph.profiles, isIn)),
    facts: new Map(
      where(graph.facts, (fact) => !hide.includes(kindOfFact(fact))).map(([fact, { producers, consumers }]) => [
        fact,
        { producers: kept(producers), consumers: kept(consumers) },
      ]),
    ),
    sinks: new Map([...graph.sinks].map(([harm, profiles]) => [harm, kept(profiles)])),
    corrected: new Map(
      where(graph.corrected, (_, { from, to, kind }) => isIn(from) && isIn(to) && !hide.includes(kind)),
    ),
  };
}

/** Whether a sequence of calls has the length and the services that a scope asks for. */
export function admits(scope: Scope, steps: readonly { tool: string }[]): boolean {
  const uses = (service: string): boolean => steps.some(({ tool }) => serviceOf(tool) === service);
  const { min = 1, max = steps.length } = scope;
  return steps.length >= min && steps.length <= max && scope.with.every(uses) && !scope.without.some(uses);
}
