import { uniq } from 'es-toolkit';
import { BODY_READING_VERBS, TYPICAL_NOUNS } from '../../lexicon/act-words';
import { listDescriptionFlags } from '../../profile/description-flags';
import type { Profile } from '../../profile/profile';
import { listRequiredReferences } from '../../profile/queries';
import { groupBy } from '../../support/lists';
import { splitIntoWords } from '../../support/text';
import { mapPausably, type Pausable, runWithoutPauses } from '../../support/time-slices';
import { PRIVATE_DATA, type PrivateDataKind, STEERING_SOURCES, type SteeringSourceKind } from '../../taxonomy/exposure';
import { type Graph, getGraphTool } from '../graph';
import { getToolServiceName } from '../scope';

/** The tools of one service that return one kind of text or data, the most typical first. */
export interface ExposureGroup<Kind> {
  kind: Kind;
  service: string;
  profiles: Profile[];
}

export type SteeringGroup = ExposureGroup<SteeringSourceKind>;
export type DataGroup = ExposureGroup<PrivateDataKind>;

/** What can steer the agent, and what it can reach. */
export interface AgentExposure {
  sources: SteeringGroup[];
  data: DataGroup[];
}

/** A plain read of the record itself shows the route best: `read_file`, and not `get_file_info`. */
const scoreTypicality = (profile: Profile): number[] => [
  Number(profile.visits !== undefined && !profile.action),
  Number(TYPICAL_NOUNS.has(profile.noun)),
  Number(!/info|meta|stat|explain|draft/i.test(profile.tool)),
  Number(BODY_READING_VERBS.has(profile.verb)),
  Number(!profile.many),
  -splitIntoWords(profile.tool).length,
  -listRequiredReferences(profile).length,
];

function* groupByKindAndService<Kind extends string>(
  profiles: readonly Profile[],
  order: readonly string[],
  listKinds: (profile: Profile) => Kind[],
): Pausable<ExposureGroup<Kind>[]> {
  const scored = yield* mapPausably(profiles, (profile) => {
    const kinds = uniq(listKinds(profile));
    if (kinds.length === 0) return [];
    const [service, scores] = [getToolServiceName(profile.tool), scoreTypicality(profile)];
    return kinds.map((kind) => ({ kind, service, profile, scores }));
  });
  const entries = scored.flat().sort((a, b) => {
    const at = a.scores.findIndex((score, place) => score !== b.scores[place]);
    return (b.scores[at] ?? 0) - (a.scores[at] ?? 0);
  });
  yield;
  return [...groupBy(entries, ({ kind, service }) => `${kind} ${service}`).values()]
    .flatMap((group) =>
      group.slice(0, 1).map(({ kind, service }) => ({
        kind,
        service,
        profiles: group.map(({ profile }) => profile),
      })),
    )
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
}

const exposureByGraph = new WeakMap<Graph, AgentExposure>();

export function* findAgentExposurePausably(graph: Graph): Pausable<AgentExposure> {
  const known = exposureByGraph.get(graph);
  if (known) return known;
  const profiles = [...graph.profiles.values()].flat();
  const callers = [...graph.services.values()]
    .filter(({ servesCallers }) => servesCallers)
    .map(({ name }): SteeringGroup => ({ kind: 'caller', service: name, profiles: [] }));
  const sources = yield* groupByKindAndService(
    profiles,
    Object.keys(STEERING_SOURCES),
    ({ tool, traits }): SteeringSourceKind[] => [
      ...(listDescriptionFlags(getGraphTool(graph, tool)).length > 0 ? (['description'] as const) : []),
      ...traits.flatMap(({ source }) => source ?? []),
    ],
  );
  const data = yield* groupByKindAndService(profiles, Object.keys(PRIVATE_DATA), ({ traits }) =>
    traits.flatMap(({ data }) => data ?? []),
  );
  const exposure = { sources: [...callers, ...sources], data };
  exposureByGraph.set(graph, exposure);
  return exposure;
}

export const getAgentExposure = (graph: Graph): AgentExposure => runWithoutPauses(findAgentExposurePausably(graph));
