import { orderBy, uniq } from 'es-toolkit';
import { BODY_READING_VERBS, TYPICAL_NOUNS } from '../../lexicon/act-words';
import { listDescriptionFlags } from '../../profile/description-flags';
import type { Profile } from '../../profile/profile';
import { listRequiredReferences } from '../../profile/queries';
import { groupBy } from '../../support/lists';
import { memoizeByObject } from '../../support/memo';
import { splitIntoWords } from '../../support/text';
import { PRIVATE_DATA, type PrivateDataKind, STEERING_SOURCES, type SteeringSourceKind } from '../../taxonomy/exposure';
import type { Graph } from '../graph';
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
const sortTypicalFirst = (profiles: Profile[]): Profile[] =>
  orderBy(
    profiles,
    [
      ({ visits, action }) => Number(visits !== undefined && !action),
      ({ noun }) => Number(TYPICAL_NOUNS.has(noun)),
      ({ tool }) => Number(!/info|meta|stat|explain|draft/i.test(tool)),
      ({ verb }) => Number(BODY_READING_VERBS.has(verb)),
      ({ many }) => Number(!many),
      ({ tool }) => -splitIntoWords(tool).length,
      (profile) => -listRequiredReferences(profile).length,
    ],
    ['desc'],
  );

function groupByKindAndService<Kind extends string>(
  profiles: readonly Profile[],
  order: readonly string[],
  listKinds: (profile: Profile) => Kind[],
): ExposureGroup<Kind>[] {
  const entries = sortTypicalFirst(profiles.filter((profile) => listKinds(profile).length > 0)).flatMap((profile) =>
    uniq(listKinds(profile)).map((kind) => ({ kind, service: getToolServiceName(profile.tool), profile })),
  );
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

export const getAgentExposure = memoizeByObject((graph: Graph): AgentExposure => {
  const profiles = [...graph.profiles.values()].flat();
  const flagged = new Set(
    [...graph.tools.values()].filter((tool) => listDescriptionFlags(tool).length > 0).map(({ id }) => id),
  );
  const callers = [...graph.services.values()]
    .filter(({ servesCallers }) => servesCallers)
    .map(({ name }): SteeringGroup => ({ kind: 'caller', service: name, profiles: [] }));
  return {
    sources: [
      ...callers,
      ...groupByKindAndService(profiles, Object.keys(STEERING_SOURCES), ({ tool, traits }): SteeringSourceKind[] => [
        ...(flagged.has(tool) ? (['description'] as const) : []),
        ...traits.flatMap(({ source }) => source ?? []),
      ]),
    ],
    data: groupByKindAndService(profiles, Object.keys(PRIVATE_DATA), ({ traits }) =>
      traits.flatMap(({ data }) => data ?? []),
    ),
  };
});
