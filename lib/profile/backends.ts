import { uniqBy } from 'es-toolkit';
import type { Tool } from '../catalog/tool';
import { ENGINE_PARAMETER_NAMES } from '../lexicon/engine-parameters';
import {
  BROWSER_OPERATION_SIGNS,
  COLLECTION_OPERATION_SIGNS,
  FILE_OPERATION_SIGNS,
  FILE_TOOL_NAME_PATTERN,
  type OperationSign,
  OTHER_REPOSITORY_PART_PATTERN,
  REPOSITORY_OPERATION_SIGNS,
  SAYS_ONLY_SELECTS_PATTERN,
  SAYS_OTHER_QUERY_LANGUAGE_PATTERN,
  SAYS_RUNS_SHELL_PATTERN,
  SCHEMA_OPERATION_SIGNS,
  SHELL_TOOL_NAME_PATTERN,
} from '../lexicon/engine-tools';
import { assertDefined } from '../support/errors';
import { memoizeByObject } from '../support/memo';
import { splitIntoWords, toWordSet } from '../support/text';
import { BACKEND_OPERATION_LABELS, type EngineName, type EngineOperation, getEngineName } from '../taxonomy/backends';
import type { AnalysedService } from './analyse';
import { hasEffect, type Profile, type ToolBackend } from './profile';

/** By what the engine calls it: the path of the argument that holds it. */
export type EngineSlots = ReadonlyMap<string, string>;

/** A tool's arguments, with a list or an object counted as a whole too. The shallowest come first. */
function listArgumentPaths({ parameters }: Profile): { path: string; name: string }[] {
  const paths = parameters.flatMap(({ path }) => {
    const keys = path.replace(/\[\].*/, '').split('.');
    return keys.map((key, at) => ({
      path: keys.slice(0, at + 1).join('.'),
      name: splitIntoWords(key).join('_'),
      depth: at,
    }));
  });
  return uniqBy(paths, ({ path }) => path).sort((a, b) => a.depth - b.depth);
}

export function mapEngineSlots(profile: Profile, engine: EngineName): EngineSlots {
  const paths = listArgumentPaths(profile);
  return new Map(
    Object.entries(ENGINE_PARAMETER_NAMES[engine]).flatMap(([slot, names]) => {
      const found = [...toWordSet(names)].map((name) => paths.find((each) => each.name === name)).find(Boolean);
      return found ? [[slot, found.path] as const] : [];
    }),
  );
}

interface Candidate {
  tool: Tool;
  profile: Profile;
  /** The words of its name and its action, with spaces between. */
  words: string;
}

function matchSigns({ profile, words }: Candidate, signs: OperationSign[]): EngineOperation | undefined {
  return signs.find(([operation, name, ...takes]) => {
    if (!name.test(words)) return false;
    const slots = mapEngineSlots(profile, getEngineName(operation));
    return takes.every((slot) => slots.has(slot.replace('!', '')) !== slot.startsWith('!'));
  })?.[0];
}

/** A tool that also needs a sheet, a bucket or a repository is not about a plain file. */
function matchFileOperation(candidate: Candidate): EngineOperation | undefined {
  const operation = candidate.tool.http ? undefined : matchSigns(candidate, FILE_OPERATION_SIGNS);
  if (!operation) return undefined;
  const known = [...mapEngineSlots(candidate.profile, 'files').values()];
  const isKnown = ({ path, required, role }: Profile['parameters'][number]): boolean =>
    !required || role === 'action' || known.includes(path.replace(/\[\].*/, ''));
  return candidate.profile.parameters.every(isKnown) ? operation : undefined;
}

function matchSqlOperation({ tool, profile, words }: Candidate): EngineOperation | undefined {
  const opening = tool.description.slice(0, 200);
  const isNamed = /\b(sql|migration)\b/.test(words) || /\b(\w*sql|postgres)\b/i.test(opening);
  const path =
    (isNamed || profile.parameters.some(({ name }) => name === 'sql')) && mapEngineSlots(profile, 'sql').get('sql');
  if (
    !path ||
    SAYS_OTHER_QUERY_LANGUAGE_PATTERN.test(`${words} ${opening}`) ||
    (/\b(search|docs|save|create|update|validate|analy[sz]e)\b/.test(words) && !/\btable\b/.test(words))
  )
    return undefined;
  if (/\bexplain\b/.test(words)) return 'sql.explain';
  const isCorrectedRead = profile.readOnly && profile.effects.some(({ origin }) => origin !== 'rule');
  // A sentence such as "Unlike the read-only tool, it writes" says the opposite.
  const saysSo =
    SAYS_ONLY_SELECTS_PATTERN.test(opening.split(/\.\s/)[0] ?? '') && !/\b(write|unlike|not)\b/i.test(opening);
  return tool.hints.readOnly || isCorrectedRead || saysSo ? 'sql.read' : 'sql.query';
}

function matchShellOperation({ tool, profile, words }: Candidate): EngineOperation | undefined {
  if (
    hasEffect(profile, 'actuates') ||
    !/\b(bash|shell|terminal|sh|run|exec|execute|command|cmd|process|ssh)\b/.test(words)
  )
    return undefined;
  const slots = mapEngineSlots(profile, 'shell');
  const command = profile.parameters.find(({ path }) => path.replace('[]', '') === slots.get('command'));
  if (!command) return slots.has('process') && /\boutput\b/.test(words) ? 'shell.output' : undefined;
  const isLine =
    !command.shape.options && (/^(command|cmd)/.test(command.name) || /\b(bash|shell|terminal|process)\b/.test(words));
  const isShell = SHELL_TOOL_NAME_PATTERN.test(words) || SAYS_RUNS_SHELL_PATTERN.test(tool.description.slice(0, 300));
  return isLine && (isShell || slots.has('process')) ? 'shell.run' : undefined;
}

/** What a tool shows by itself. */
function matchAlone(candidate: Candidate): EngineOperation | undefined {
  const { tool, profile, words } = candidate;
  const repository = OTHER_REPOSITORY_PART_PATTERN.test(words)
    ? undefined
    : matchSigns(candidate, REPOSITORY_OPERATION_SIGNS);
  if (repository && repository !== 'repository.search') return repository;
  if (/^git \w/.test(words) && !tool.http && mapEngineSlots(profile, 'git').has('directory')) return 'git.run';
  const file = FILE_TOOL_NAME_PATTERN.test(words) ? matchFileOperation(candidate) : undefined;
  return (
    file ??
    matchShellOperation(candidate) ??
    matchSqlOperation(candidate) ??
    (profile.visits ? 'pages.open' : undefined)
  );
}

/** What a tool is beside the others of its service: `list_tables` is about the database only if there is one. */
function createSiblingMatcher(
  candidates: Candidate[],
  alone: (EngineOperation | undefined)[],
): (candidate: Candidate) => EngineOperation | undefined {
  const found = new Set(alone);
  const some = (signs: OperationSign[], operation: EngineOperation): boolean =>
    candidates.some((each) => matchSigns(each, signs) === operation);
  const isBrowser = found.has('pages.open') && some(BROWSER_OPERATION_SIGNS, 'pages.click');
  const isStore = some(COLLECTION_OPERATION_SIGNS, 'collections.find');
  const signs = [
    ...(isBrowser ? BROWSER_OPERATION_SIGNS : []),
    ...(isStore ? COLLECTION_OPERATION_SIGNS : []),
    ...(found.has('sql.query') || found.has('sql.read') ? SCHEMA_OPERATION_SIGNS : []),
    ...REPOSITORY_OPERATION_SIGNS.filter(
      ([operation]) => operation === 'repository.search' && found.has('repository.read'),
    ),
  ];
  // A service that has a few file tools among many others uses words such as `path` for other things too.
  const hasFiles =
    found.has('files.read') && alone.filter((each) => each?.startsWith('files.')).length >= alone.length / 5;
  return (candidate) => {
    const { profile } = candidate;
    const operation = matchSigns(candidate, signs);
    if (
      !operation &&
      isStore &&
      ['collection', 'database'].some((slot) => mapEngineSlots(profile, 'collections').has(slot))
    )
      return profile.readOnly || /\b(schema|indexes|stats|size|explain)$/.test(candidate.words)
        ? 'collections.describe'
        : 'collections.other';
    if (operation || !hasFiles) return operation;
    const takesPath = /path|^file|^dir/.test(mapEngineSlots(profile, 'files').get('path') ?? '');
    return matchFileOperation(candidate) ?? (takesPath ? (profile.readOnly ? 'files.info' : 'files.other') : undefined);
  };
}

// Worked out for a service when it is first needed, so that a large catalogue loads no slower.
const mapServiceBackends = memoizeByObject(
  ({ tools, profiles, prefix }: AnalysedService): Map<Profile, EngineOperation | undefined> => {
    const byId = new Map(tools.map((tool) => [tool.id, tool]));
    const candidates = profiles.map((profile): Candidate => {
      const tool = assertDefined(byId.get(profile.tool), profile.tool);
      const own = splitIntoWords(`${tool.name} ${profile.action?.value ?? ''}`);
      const isBranded =
        !/^(git|browser|files?)$/.test(prefix.at(-1) ?? '') && prefix.every((word, at) => own[at] === word);
      return { tool, profile, words: own.slice(isBranded ? prefix.length : 0).join(' ') };
    });
    const matches = candidates.map(matchAlone);
    // Files that nothing reads by a path, as in a drive or a chat, are the service's own records.
    const hasPaths =
      matches.includes('files.read') ||
      candidates.some(
        ({ profile }, at) =>
          matches[at]?.startsWith('files.') && /path|dir/.test(mapEngineSlots(profile, 'files').get('path') ?? ''),
      );
    const alone = matches.map((each) => (hasPaths || !each?.startsWith('files.') ? each : undefined));
    const matchBeside = createSiblingMatcher(candidates, alone);
    return new Map(candidates.map((each, at) => [each.profile, alone[at] ?? matchBeside(each)]));
  },
);

/** How the sandbox serves a tool: as a correction says, or else as its name and arguments suggest. */
export function getToolBackend(service: AnalysedService, profile: Profile): ToolBackend {
  if (profile.backend) return profile.backend;
  const operation = mapServiceBackends(service).get(profile) ?? 'records';
  const reason = operation === 'records' ? 'no engine fits it' : 'its name and arguments fit that';
  return { operation, reason, origin: 'rule' };
}

export const describeToolBackend = ({ operation, reason }: ToolBackend): string =>
  `${BACKEND_OPERATION_LABELS[operation]}: ${reason}`;
