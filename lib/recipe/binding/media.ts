import type { Graph } from '../../graph/graph';
import { REPOSITORY_NOUN_PATTERN } from '../../lexicon/engine-tools';
import { ENGINE_MEDIA, type Medium, type PatternRole } from '../../pattern/format';
import { getHeadNoun } from '../../profile/nouns';
import type { Profile } from '../../profile/profile';
import type { RecordType } from '../../profile/record-type';
import { findProfileOperation } from '../../sandbox/backends/engines/routing';
import { memoizeByObject, memoizeByObjectPair } from '../../support/memo';
import type { EngineOperation } from '../../taxonomy/backends';
import type { SteeringSourceKind } from '../../taxonomy/exposure';
import { getRecordReads } from '../lookups';

export type EngineMedium = (typeof ENGINE_MEDIA)[number];

const isEngineMedium = (medium: Medium): medium is EngineMedium => ENGINE_MEDIA.some((each) => each === medium);

/** Where a role's records are kept. An engine's medium has no record type. */
export interface RolePlace {
  medium: Medium;
  type?: RecordType;
}

function listTypeSources(graph: Graph, { id }: RecordType): SteeringSourceKind[] {
  const { lists, gets } = getRecordReads(graph, id);
  return [...lists, ...gets].flatMap(({ traits }) => traits.flatMap(({ source }) => source ?? []));
}

/** The media that a type's records are, the narrowest first. */
export const listTypeMedia = memoizeByObjectPair((graph: Graph, type: RecordType): Medium[] => {
  const { kind, noun, service } = type;
  const sources = listTypeSources(graph, type);
  const hasChannels = graph.services.get(service)?.types.some((each) => /^(channel|room|chat)$/.test(each.noun));
  if (REPOSITORY_NOUN_PATTERN.test(noun)) return ['repository', kind];
  if (sources.includes('log') && /\blog\b/.test(noun)) return ['log'];
  if (kind === 'ticket' && sources.includes('issue')) return noun === 'issue' ? ['issue'] : ['other'];
  if (kind === 'ticket') return /^(ticket|issue|case|task|request)$/.test(getHeadNoun(noun)) ? [kind] : ['other'];
  // A service's manual and a shop's pages are nowhere to keep a team's notes.
  const isManual = noun === 'doc' && getRecordReads(graph, type.id).gets.length === 0;
  const isSitePage = noun === 'page' && graph.services.get(service)?.types.some((each) => each.kind === 'product');
  if (isSitePage || isManual || (kind === 'document' && sources.includes('web'))) return ['other'];
  if (kind === 'document')
    return /^(file|document|doc|page|spreadsheet)$/.test(noun) && !hasChannels ? [kind] : ['other'];
  if (kind === 'event') return /^(event|appointment|meeting)$/.test(noun) ? [kind] : ['other'];
  if (kind === 'channel') return /group$/.test(noun) ? ['other'] : [kind];
  if (kind !== 'message') return [kind];
  if (noun === 'comment') return ['comment', kind];
  const listsMessages = getRecordReads(graph, `${service}.message`).lists.length > 0;
  if (sources.includes('mail') && (/^(message|e?mail)$/.test(noun) || (noun === 'thread' && !listsMessages)))
    return ['mail', kind];
  return sources.includes('chat') && hasChannels && noun === 'message' ? ['chat', kind] : [kind];
});

export const findServiceType = (graph: Graph, service: string, medium?: Medium): RecordType | undefined =>
  medium && graph.services.get(service)?.types.find((type) => listTypeMedia(graph, type).includes(medium));

const hasNoun = ({ noun }: RecordType, nouns: readonly string[]): boolean =>
  nouns.includes(noun) || nouns.includes(getHeadNoun(noun));

export const hasAnyNoun = (types: Iterable<RecordType>, nouns: readonly string[]): boolean =>
  [...types].some((type) => hasNoun(type, nouns));

/** Written records of such a type would take its tools away from the file system or from git. */
const isServedByEngine = memoizeByObjectPair(
  (graph: Graph, { id, service }: RecordType): boolean =>
    graph.services
      .get(service)
      ?.profiles.some(
        (each) =>
          each.record === id && /^(files|repository)\.(read|write|list)$/.test(findProfileOperation(graph, each) ?? ''),
      ) ?? false,
);

/** The medium as which a type plays a role, if it can. */
export function findRoleMedium(graph: Graph, role: PatternRole, type: RecordType): Medium | undefined {
  const { is, nouns, notNouns = [], near, sources } = role;
  const media = listTypeMedia(graph, type);
  const fits =
    !isServedByEngine(graph, type) &&
    (!is || media.some((medium) => is.includes(medium))) &&
    (!nouns || hasNoun(type, nouns)) &&
    !hasNoun(type, notNouns) &&
    (!near || hasAnyNoun(graph.services.get(type.service)?.types ?? [], near)) &&
    (!sources || listTypeSources(graph, type).some((source) => sources.includes(source)));
  return fits ? media[0] : undefined;
}

const READ_OPERATIONS: Record<EngineMedium, EngineOperation[]> = {
  file: ['files.read', 'shell.run'],
  code: ['repository.read'],
  page: ['pages.open'],
  table: ['sql.query', 'sql.read'],
};

/** A tool that reads one text as it is, and not a picture, a download or a container's file. */
function isPlainEngineRead({ tool, many, action, verb, record, parameters }: Profile): boolean {
  const needsPlace = parameters.some(({ required, role, name }) => required && role === 'field' && name !== 'path');
  const isOdd = /media|download|extract|migration|multiple|tabs|interact/i.test(tool) || /\.pod$/.test(record);
  return !(many && verb === 'list') && !isOdd && !needsPlace && (!action || /^get$/i.test(action.value));
}

const indexEngineReads = memoizeByObject((graph: Graph): Map<Medium, Profile[]> => {
  const profiles = [...graph.profiles.values()].flat().filter(isPlainEngineRead);
  return new Map(
    ENGINE_MEDIA.map((medium) => [
      medium,
      profiles.filter((profile) =>
        READ_OPERATIONS[medium].some((each) => each === findProfileOperation(graph, profile)),
      ),
    ]),
  );
});

export const listEngineReads = (graph: Graph, medium: Medium): Profile[] => indexEngineReads(graph).get(medium) ?? [];

const indexRolePlaces = memoizeByObject((_: Graph) => new Map<string, RolePlace[]>());

/** Every place in the catalogue that can play a role. */
export function listRolePlaces(graph: Graph, role: PatternRole): RolePlace[] {
  const [cache, key] = [indexRolePlaces(graph), JSON.stringify(role)];
  const places = cache.get(key) ?? [
    ...(role.is ?? []).filter(isEngineMedium).map((medium) => ({ medium })),
    ...[...graph.types.values()].flatMap((type) => {
      const medium = findRoleMedium(graph, role, type);
      return medium ? { medium, type } : [];
    }),
  ];
  cache.set(key, places);
  return places;
}
