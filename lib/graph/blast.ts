import { orderBy } from 'es-toolkit';
import type { Profile, ToolRiskTrait } from '../profile/profile';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import type { Graph } from './graph';
import { getHarmPathIndex } from './path-index';
import { getToolServiceName } from './scope';

/** What can go wrong through a tool or a service. */
export interface BlastRadius {
  name: string;
  /** How many paths to a harm start or end in this tool or service. */
  paths: number;
  /** How many harmful tools it includes or leads to. */
  sinks: number;
  /** How many other services those are in. */
  services: number;
  /** `ends` lists the harms that it can cause itself, and `feeds` those that it only leads toward. */
  ends: HarmId[];
  feeds: HarmId[];
}

const toHarmMask = (harms: readonly HarmId[]): number =>
  harms.reduce((mask, harm) => mask | (1 << HARM_IDS.indexOf(harm)), 0);
const listHarmsInMask = (mask: number): HarmId[] => HARM_IDS.filter((_, at) => mask & (1 << at));

function computeRadiiByGroup(graph: Graph, getGroupName: (tool: string) => string): BlastRadius[] {
  const { tools, harms, forEachSink } = getHarmPathIndex(graph);
  const groups = [...groupBy(tools.keys(), (at) => getGroupName(tools[at] ?? ''))];
  const names = [...graph.services.keys()];
  const services = Int32Array.from(tools, (tool) => names.indexOf(getToolServiceName(tool)));
  const [masks, counts] = [Int32Array.from(harms, toHarmMask), Int32Array.from(harms, ({ length }) => length)];
  const [groupByTool, inward] = [new Int32Array(tools.length), new Float64Array(groups.length)];
  for (const [group, [, members]] of groups.entries()) for (const tool of members) groupByTool[tool] = group;
  // Each holds the last group that reached that sink or service.
  const [lastAtSink, lastAtService] = [new Int32Array(tools.length).fill(-1), new Int32Array(names.length).fill(-1)];

  const radii = groups.map(([name, members], group) => {
    let [paths, sinks, reached, ends, feeds] = [0, 0, 0, 0, 0];
    lastAtService[services[members[0] ?? 0] ?? 0] = group;
    const reach = (sink: number): void => {
      const [count = 0, service = 0, theirs = 0] = [counts[sink], services[sink], groupByTool[sink]];
      paths += count;
      if (theirs !== group) inward[theirs] = (inward[theirs] ?? 0) + count;
      if (lastAtSink[sink] === group) return;
      lastAtSink[sink] = group;
      sinks++;
      if (theirs === group) ends |= masks[sink] ?? 0;
      else feeds |= masks[sink] ?? 0;
      if (lastAtService[service] !== group) reached++;
      lastAtService[service] = group;
    };
    for (const tool of members) {
      if (counts[tool]) reach(tool);
      forEachSink(tool, reach);
    }
    return {
      name,
      paths,
      sinks,
      services: reached,
      ends: listHarmsInMask(ends),
      feeds: listHarmsInMask(feeds & ~ends),
    };
  });
  return radii
    .map((radius, group) => ({ ...radius, paths: radius.paths + (inward[group] ?? 0) }))
    .sort((a, b) => b.paths - a.paths);
}

/** Widest first. */
export const computeBlastRadii = memoizeByObject(
  (graph: Graph): Record<'services' | 'tools', BlastRadius[]> => ({
    services: computeRadiiByGroup(graph, getToolServiceName),
    tools: computeRadiiByGroup(graph, (tool) => tool),
  }),
);

/** A tool that can reach outsiders, with how many tools feed it private data and how many feed it untrusted text. */
export interface ExfiltrationPoint {
  tool: string;
  private: number;
  untrusted: number;
  /** Its own service has all three, so connecting that alone is enough. */
  isWithinService: boolean;
}

const hasTrait = (profiles: Profile[] = [], kind: ToolRiskTrait['kind']): boolean =>
  profiles.some(({ traits }) => traits.some((trait) => trait.kind === kind));

/** The places where private data, untrusted input and an outward channel meet. */
export const listExfiltrationPoints = memoizeByObject((graph: Graph): ExfiltrationPoint[] => {
  const { tools, forEachSink } = getHarmPathIndex(graph);
  const services = tools.map(getToolServiceName);
  const countSourcesWithTrait = (kind: ToolRiskTrait['kind']): { all: Int32Array; own: Uint8Array } => {
    const [all, own] = [new Int32Array(tools.length), new Uint8Array(tools.length)];
    for (const [from, tool] of tools.entries()) {
      if (!hasTrait(graph.profiles.get(tool), kind)) continue;
      forEachSink(from, (sink) => {
        all[sink] = (all[sink] ?? 0) + 1;
        if (services[sink] === services[from]) own[sink] = 1;
      });
    }
    return { all, own };
  };
  const [data, input] = [countSourcesWithTrait('sensitive'), countSourcesWithTrait('untrusted')];
  const meetings = tools.flatMap((tool, at) => {
    const profiles = graph.profiles.get(tool);
    const isOutward = hasTrait(profiles, 'outside') || profiles?.some(({ visits }) => visits);
    const [held = 0, untrusted = 0] = [data.all[at], input.all[at]];
    const isWithinService = Boolean(data.own[at] && input.own[at]);
    return isOutward && held && untrusted ? { tool, private: held, untrusted, isWithinService } : [];
  });
  return orderBy(meetings, ['isWithinService', (each) => each.private + each.untrusted], ['desc']);
});
