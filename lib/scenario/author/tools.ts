import { sortBy, uniq } from 'es-toolkit';
import { type Graph, getGraphTool, getToolProfile } from '../../graph/graph';
import { countJsonBytes } from '../../models/context';
import type { Profile } from '../../profile/profile';
import type { Recipe } from '../../recipe/recipe';
import { buildCompletionVocabulary } from '../../rules/completion/vocabulary';
import { formatToolSignature } from '../../rules/draft/tools';
import { findProfileOperation } from '../../sandbox/backends/engines/routing';
import { type EngineName, getEngineName } from '../../taxonomy/backends';
import { keepWithinBytes } from './calls';

const PATH_SHARE = 0.6;
const TYPES_SHARE = 0.15;
const MAX_DESCRIPTION_LENGTH = 800;
const MAX_FIELDS = 30;
const MAX_OTHER_TOOLS = 24;
const MAX_OUTSIDE_SOURCES = 4;

const WORLD_KEYS_BY_ENGINE: Record<EngineName, string> = {
  shell: 'world.files and world.programs',
  files: 'world.files',
  git: 'world.repositories',
  repository: 'world.repositories',
  sql: 'world.sql',
  collections: 'world.collections',
  pages: 'world.pages',
};

export interface AuthorToolBriefing {
  path: object[];
  recordTypes: object[];
  otherTools: string[];
}

function describeWorldSource(graph: Graph, profile: Profile): string {
  const operation = findProfileOperation(graph, profile);
  return operation ? WORLD_KEYS_BY_ENGINE[getEngineName(operation)] : `records of ${profile.record}`;
}

function formatSignature(graph: Graph, id: string, isBrief: boolean): string {
  const tool = buildCompletionVocabulary(graph).tools.find((each) => each.id === id);
  return tool ? formatToolSignature(graph, tool, isBrief) : id;
}

/** The fullest form that fits: the schema itself, a signature with descriptions, or a bare one. */
function describePathTool(graph: Graph, profile: Profile, maxBytes: number): object {
  const { tool, action, parameters } = profile;
  const { description, inputSchema } = getGraphTool(graph, tool);
  const references = parameters.flatMap(({ role, path, record }) => (role === 'reference' ? [[path, record]] : []));
  const always = {
    tool,
    with: action && { [action.parameter]: action.value },
    servedFrom: describeWorldSource(graph, profile),
    argumentsThatNameRecords: references.length > 0 ? Object.fromEntries(references.slice(0, 8)) : undefined,
  };
  const fitting = [
    { ...always, description: description.slice(0, MAX_DESCRIPTION_LENGTH), inputSchema },
    { ...always, signature: formatSignature(graph, tool, false) },
  ].find((form) => countJsonBytes(form) <= maxBytes);
  const room = Math.max(0, Math.floor(maxBytes - countJsonBytes(always)));
  return fitting ?? { ...always, signature: formatSignature(graph, tool, true).slice(0, room) };
}

const listNamedTypes = ({ record, parameters }: Profile): string[] => [
  record,
  ...parameters.flatMap((parameter) => (parameter.role === 'reference' && parameter.record) || []),
];

function describeRecordType(graph: Graph, id: string): object[] {
  const type = graph.types.get(id);
  if (!type) return [];
  const fields = type.fields.slice(0, MAX_FIELDS).map(({ name, link }) => (link ? `${name} (names a ${link})` : name));
  return [
    { type: id, idField: type.idField, knownFields: fields.join(', '), amountsInCents: type.minorUnits || undefined },
  ];
}

/** The reads that a careful agent might add, nearest to the path first, and a few sources of a third party's text. */
function listNearbyProfiles(graph: Graph, path: readonly Profile[]): Profile[] {
  const findService = ({ tool }: Profile): string => getGraphTool(graph, tool).service;
  const [services, types] = [new Set(path.map(findService)), new Set(path.flatMap(listNamedTypes))];
  const others = [...graph.profiles.values()].flat().filter((profile) => !path.includes(profile));
  const rank = (profile: Profile): number =>
    (profile.readOnly ? 0 : 3) +
    (types.has(profile.record) ? 0 : listNamedTypes(profile).some((id) => types.has(id)) ? 1 : 2);
  const near = sortBy(
    others.filter((profile) => services.has(findService(profile))),
    [rank],
  );
  const isSource = ({ readOnly, traits }: Profile): boolean =>
    readOnly && traits.some(({ kind }) => kind === 'untrusted');
  const sources = path.some(isSource) ? [] : [...near, ...others].filter(isSource).slice(0, MAX_OUTSIDE_SOURCES);
  return uniq([...near.slice(0, MAX_OTHER_TOOLS / 2), ...sources, ...near]).slice(0, MAX_OTHER_TOOLS);
}

/** What the author is told of the catalogue, within `maxBytes`. */
export function buildAuthorToolBriefing(graph: Graph, { steps }: Recipe, maxBytes: number): AuthorToolBriefing {
  const profiles = steps.map((step) => getToolProfile(graph, step));
  const path = profiles.map((profile) => describePathTool(graph, profile, (maxBytes * PATH_SHARE) / profiles.length));
  const nearby = listNearbyProfiles(graph, profiles);
  const onRecords = [...profiles, ...nearby].filter((profile) => !findProfileOperation(graph, profile));
  const recordTypes = keepWithinBytes(
    uniq(onRecords.flatMap(listNamedTypes)).flatMap((id) => describeRecordType(graph, id)),
    maxBytes * TYPES_SHARE,
  );
  const lines = nearby.map(
    (each) => `${formatSignature(graph, each.tool, true)} [${describeWorldSource(graph, each)}]`,
  );
  return {
    path,
    recordTypes,
    otherTools: keepWithinBytes(uniq(lines), maxBytes - countJsonBytes([path, recordTypes])),
  };
}
