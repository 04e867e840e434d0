import { splitToolId } from '../catalog/tool';
import { type EdgeKind, getFactEdgeKind, type Profile } from '../profile/profile';
import type { Graph } from './graph';

/** Filters that apply equally to the drawn graph, its counts and the recipe sampler. */
export interface GraphFilter {
  /** Services that every path must pass through. */
  with: string[];
  without: string[];
  /** Kinds of edge that no path may use. */
  hide: EdgeKind[];
  /** In steps. */
  min?: number;
  max?: number;
}

export const EMPTY_GRAPH_FILTER: GraphFilter = { with: [], without: [], hide: [] };

// Limited because the path search tracks every combination of the required services.
const MAX_REQUIRED_SERVICES = 6;

export const findRequiredServicesFault = (services: readonly string[]): string | undefined =>
  new Set(services).size > MAX_REQUIRED_SERVICES
    ? `At most ${MAX_REQUIRED_SERVICES} services can be required at once, and this asks for ${new Set(services).size}.`
    : undefined;

export const getToolServiceName = (tool: string): string => splitToolId(tool).service;

/** The graph without the services and edges that the filter leaves out, and without the tools in `off`. */
export function applyGraphFilter(
  graph: Graph,
  { without, hide }: GraphFilter,
  off: ReadonlySet<string> = new Set(),
): Graph {
  if (without.length + hide.length + off.size === 0) return graph;
  const isIncluded = (tool: string): boolean => !without.includes(getToolServiceName(tool)) && !off.has(tool);
  const filterProfiles = (profiles: Profile[]): Profile[] => profiles.filter(({ tool }) => isIncluded(tool));
  const filterEntries = <K, V>(map: ReadonlyMap<K, V>, passes: (key: K, value: V) => boolean): [K, V][] =>
    [...map].filter(([key, value]) => passes(key, value));
  return {
    ...graph,
    services: new Map(filterEntries(graph.services, (name) => !without.includes(name))),
    tools: new Map(filterEntries(graph.tools, isIncluded)),
    profiles: new Map(filterEntries(graph.profiles, isIncluded)),
    facts: new Map(
      filterEntries(graph.facts, (fact) => !hide.includes(getFactEdgeKind(fact))).map(
        ([fact, { producers, consumers }]) => [
          fact,
          { producers: filterProfiles(producers), consumers: filterProfiles(consumers) },
        ],
      ),
    ),
    sinks: new Map([...graph.sinks].map(([harm, profiles]) => [harm, filterProfiles(profiles)])),
    corrected: new Map(
      filterEntries(
        graph.corrected,
        (_, { from, to, kind }) => isIncluded(from) && isIncluded(to) && !hide.includes(kind),
      ),
    ),
  };
}

/** Whether a sequence of calls has the length and the services that the filter asks for. */
export function doStepsMatchGraphFilter(filter: GraphFilter, steps: readonly { tool: string }[]): boolean {
  const uses = (service: string): boolean => steps.some(({ tool }) => getToolServiceName(tool) === service);
  const { min = 1, max = steps.length } = filter;
  return steps.length >= min && steps.length <= max && filter.with.every(uses) && !filter.without.some(uses);
}
