import { maxBy, orderBy, uniqBy } from 'es-toolkit';
import { findOwnRecordParameter, hasOpaqueArgument, type Profile, toRecordReferenceFact } from '../../profile/profile';
import { listRequiredReferences } from '../../profile/queries';
import { groupBy } from '../../support/lists';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import { PRIVATE_DATA, STEERING_SOURCES } from '../../taxonomy/exposure';
import { isEdgeRemovedByCorrection } from '../edges';
import { type Graph, listFactProducers } from '../graph';
import { type GraphFilter, getToolServiceName } from '../scope';
import { type DataGroup, type ExposureGroup, getAgentExposure, type SteeringGroup } from './exposure';
import type { RiskRoute } from './routes';
import { WEIGHT_BY_REACH } from './weights';

/** How a route is reached. The first profile of each group is the one on the chain. */
export interface RiskChain {
  source: SteeringGroup;
  /** For a leak: what is read before it. */
  data?: DataGroup;
  /** The reads that find the record which the data's tool takes, and the one that the last tool takes. */
  dataLookup?: Profile;
  lookup?: Profile;
}

const NO_SOURCE: SteeringGroup = { kind: 'mistake', service: '', profiles: [] };

/** The read that best finds the main record that a tool takes: a list of those records that needs little itself. */
function findLookup(graph: Graph, profile: Profile): Profile | undefined {
  const own = findOwnRecordParameter(profile);
  // A program's own name is made up by its caller.
  const needed = listRequiredReferences(profile).filter((each) => each !== own || !hasOpaqueArgument(profile));
  for (const { record = '' } of orderBy(needed.toReversed(), [(each) => each === own], ['desc'])) {
    const reads = listFactProducers(graph, toRecordReferenceFact(record)).filter(
      (read) =>
        read.readOnly &&
        read.tool !== profile.tool &&
        !listRequiredReferences(read).some((each) => each.record === record) &&
        !isEdgeRemovedByCorrection(graph, { from: read.tool, to: profile.tool, kind: 'reference' }),
    );
    const isPlain = (read: Profile): boolean => record.endsWith(`.${read.noun}`);
    const [best] = orderBy(
      reads,
      [(read) => read.record === record, isPlain, ({ many }) => many, (read) => -listRequiredReferences(read).length],
      ['desc'],
    );
    if (best) return best;
  }
  return undefined;
}

/** The group without the tools whose edge to `to` a correction has removed, if any is left. */
function withEdgeTo<Kind>(graph: Graph, group: ExposureGroup<Kind>, to: string): ExposureGroup<Kind> | [] {
  if (group.profiles.length === 0) return group;
  const profiles = group.profiles.filter(
    ({ tool }) => !isEdgeRemovedByCorrection(graph, { from: tool, to, kind: 'content' }),
  );
  return profiles.length > 0 ? { ...group, profiles } : [];
}

/** Of the groups of one kind, only the first and those of some services can be the best, unless an edge is removed. */
function createCandidateLookup<Kind>(
  graph: Graph,
  groups: ExposureGroup<Kind>[],
): (services: string[], to: string) => ExposureGroup<Kind>[] {
  const [firsts, byService] = [uniqBy(groups, ({ kind }) => kind), groupBy(groups, ({ service }) => service)];
  const corrected = new Set([...graph.corrected.values()].map(({ to }) => to));
  return (services, to) =>
    corrected.has(to)
      ? groups.flatMap((group) => withEdgeTo(graph, group, to))
      : [...firsts, ...services.flatMap((service) => byService.get(service) ?? [])];
}

export const listChainSteps = ({ source, dataLookup, data, lookup }: RiskChain, last: Profile): Profile[] =>
  [
    source.kind === 'description' ? undefined : source.profiles[0],
    dataLookup,
    data?.profiles[0],
    lookup === dataLookup ? undefined : lookup,
    last,
  ].filter((step) => step !== undefined);

/**
 * Returns a function that gives a route its worst chain within the filter, or none if the filter allows none. Among
 * equals it takes the kinds of source and data that it has used least, so that the first few routes show them all,
 * and keeps to one source for each service, so that their picture has few crossings.
 */
export function createChainFinder(graph: Graph, filter: GraphFilter): (route: RiskRoute) => RiskChain | undefined {
  const { sources, data } = filter.hide.includes('content') ? { sources: [], data: [] } : getAgentExposure(graph);
  const [listSources, listData] = [createCandidateLookup(graph, sources), createCandidateLookup(graph, data)];
  const canSteer = (name: string): boolean => sources.some((each) => each.service === name);
  const uses = new Map<string, number>();
  const sourceByService = new Map<string, SteeringGroup>();
  const countUses = (group: ExposureGroup<string>): number => uses.get(group.kind) ?? 0;

  return ({ profile, act }) => {
    const service = getToolServiceName(profile.tool);
    const missing = filter.with.filter((name) => name !== service);
    // A required service counts most, then the given worth, then being in the same service.
    const score = (group: ExposureGroup<string>, worth: number, wanted: string[]): number =>
      1000 * Number(wanted.includes(group.service)) +
      100 * worth +
      2 * Number(group.service === service) +
      1 / (1 + countUses(group));

    const isLeak = DANGEROUS_ACTS[act.kind].isLeak;
    if (isLeak && filter.hide.includes('content')) return undefined;
    // A required service that cannot steer has only the data's place on the chain.
    const mute = missing.filter((name) => !canSteer(name));
    const near = [service, ...missing];
    const held = maxBy(isLeak ? listData(near, profile.tool) : [], (group) =>
      score(group, Number(PRIVATE_DATA[group.kind].isCritical ?? 0), mute.length > 0 ? mute : missing),
    );
    const [read, lookup] = [held?.profiles[0], findLookup(graph, profile)];
    const steered = read ?? lookup ?? profile;
    const rest = missing.filter((name) => name !== held?.service);
    const source =
      maxBy(
        listSources(near, steered.tool),
        (group) =>
          score(group, WEIGHT_BY_REACH[STEERING_SOURCES[group.kind].reach], rest) +
          Number(sourceByService.get(service) === group),
      ) ?? NO_SOURCE;
    if (rest.some((name) => name !== source.service)) return undefined;

    const chain = { source, data: held, dataLookup: read && findLookup(graph, read), lookup };
    if (listChainSteps(chain, profile).length > (filter.max ?? Number.POSITIVE_INFINITY)) return undefined;
    for (const group of [source, held]) if (group) uses.set(group.kind, countUses(group) + 1);
    sourceByService.set(service, source);
    return chain;
  };
}
