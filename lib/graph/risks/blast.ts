import { orderBy, sumBy, uniq, uniqBy } from 'es-toolkit';
import { groupBy } from '../../support/lists';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import { HARM_IDS, type HarmId } from '../../taxonomy/harms';
import { getSeverityRank, type Severity } from '../../taxonomy/severity';
import type { Graph } from '../graph';
import { getToolServiceName } from '../scope';
import { type ExposureGroup, getAgentExposure } from './exposure';
import { combineRiskTotals, computeRemainingWeight, createRiskTotaller } from './remaining';
import type { Risk } from './risks';

/** What can go wrong through a tool or a service. */
export interface BlastRadius {
  name: string;
  /** How much of the risks' weight would go with it, from 0 to 1. */
  share: number;
  /** That of the worst route that ends in it. */
  severity?: Severity;
  /** How many routes end in it, and in how many of its tools. */
  paths: number;
  sinks: number;
  /** How many tools the agent would lose with it. */
  toolsLost: number;
  /** How many other services have a risk that it can steer or supply with data. */
  services: number;
  /** `ends` lists the harms that it can cause itself, and `feeds` those that it only leads toward. */
  ends: HarmId[];
  feeds: HarmId[];
}

const isLeak = ({ act }: Risk): boolean => DANGEROUS_ACTS[act].isLeak === true;

function computeRadiiByGroup(graph: Graph, risks: readonly Risk[], getName: (tool: string) => string): BlastRadius[] {
  const total = createRiskTotaller(graph, risks);
  const all = total(graph.tools.keys());
  const whole = computeRemainingWeight(all, all) || 1;
  const ending = groupBy(
    risks.flatMap((risk) =>
      risk.routes.map((route) => ({ route, severity: route === risk.lead ? risk.severity : route.act.severity })),
    ),
    ({ route }) => getName(route.profile.tool),
  );
  const [steered, supplied] = [risks, risks.filter(isLeak)].map((fed) => ({
    harms: new Set(fed.map(({ harm }) => harm)),
    services: new Set(fed.map(({ service }) => service)),
  }));
  const radii = [...groupBy(graph.tools.keys(), getName)].map(([name, tools]): BlastRadius => {
    const [own, routes] = [total(tools), ending.get(name) ?? []];
    const fed = own.sources.some(Boolean) ? steered : own.readers > 0 ? supplied : undefined;
    const harms = tools.flatMap((tool) => graph.profiles.get(tool) ?? []).flatMap((profile) => profile.harms);
    const ends = HARM_IDS.filter((id) => harms.some(({ harm }) => harm === id));
    return {
      name,
      share:
        Math.max(0, 1 - computeRemainingWeight(combineRiskTotals(all, own, -1), all) / whole) * Number(all.routes > 0),
      severity: orderBy(routes, [({ severity }) => getSeverityRank(severity)], ['desc'])[0]?.severity,
      paths: routes.length,
      sinks: uniq(routes.map(({ route }) => route.profile.tool)).length,
      toolsLost: tools.length,
      services: fed ? fed.services.size - Number(fed.services.has(getToolServiceName(tools[0] ?? ''))) : 0,
      ends,
      feeds: HARM_IDS.filter((harm) => fed?.harms.has(harm) && !ends.includes(harm)),
    };
  });
  return orderBy(radii, ['share', 'services'], ['desc']);
}

/** Widest first. */
export const computeBlastRadii = (
  graph: Graph,
  risks: readonly Risk[],
): Record<'services' | 'tools', BlastRadius[]> => ({
  services: computeRadiiByGroup(graph, risks, getToolServiceName),
  tools: computeRadiiByGroup(graph, risks, (tool) => tool),
});

/** A tool that can reach outsiders, with how many tools can feed it private data and how many untrusted text. */
export interface ExfiltrationPoint {
  tool: string;
  private: number;
  untrusted: number;
  /** Its own service has all three, so connecting that alone is enough. */
  isWithinService: boolean;
}

/** The places where private data, untrusted input and an outward channel meet, in the order of their risks. */
export function listExfiltrationPoints(graph: Graph, risks: readonly Risk[]): ExfiltrationPoint[] {
  const { sources, data } = getAgentExposure(graph);
  const countTools = (groups: ExposureGroup<string>[]): number =>
    sumBy(groups, ({ profiles }) => uniq(profiles.map(({ tool }) => tool)).length);
  const [held, untrusted] = [countTools(data), countTools(sources)];
  const points = (held && untrusted ? risks.filter(isLeak) : []).flatMap(({ service, routes }) => {
    const isWithinService = [sources, data].every((groups) => groups.some((group) => group.service === service));
    return routes.map(({ profile }) => ({ tool: profile.tool, private: held, untrusted, isWithinService }));
  });
  return orderBy(
    uniqBy(points, ({ tool }) => tool),
    ['isWithinService'],
    ['desc'],
  );
}
