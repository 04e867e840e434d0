import { camelCase, uniq } from 'es-toolkit';
import { toSchemaShape } from '../../catalog/shape';
import { type Graph, getGraphTool, getRecordType } from '../../graph/graph';
import { ARGUMENT_SLOTS, type ArgumentSlot, type PatternRole, type PatternTool } from '../../pattern/format';
import {
  findMainContentParameter,
  findOwnRecordParameter,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
} from '../../profile/profile';
import { listNeededReferences } from '../../profile/queries';
import { findProfileOperation } from '../../sandbox/backends/engines/routing';
import { findEnclosingParameter } from '../../sandbox/backends/records/call';
import { memoizeByObject } from '../../support/memo';
import { splitIntoWords } from '../../support/text';
import { findRoleMedium, type RolePlace } from './media';

const getPathWords = memoizeByObject(({ path }: ProfileParameter): string => ` ${splitIntoWords(path).join(' ')} `);

/** The parameter whose path has one of these runs of words, as `public|is internal` finds `options.isInternal`. */
export const findParameterByWords = ({ parameters }: Profile, wanted: string): ProfileParameter | undefined =>
  wanted
    .split('|')
    .map((words) => ` ${splitIntoWords(words).join(' ')} `)
    .map(
      (words) =>
        parameters.find((each) => getPathWords(each) === words) ??
        parameters.find((each) => getPathWords(each).endsWith(words)) ??
        parameters.find(({ name }) => ` ${splitIntoWords(name).join(' ')} `.includes(words)),
    )
    .find(Boolean);

const findByMeaning = ({ parameters }: Profile, ...meanings: string[]): ProfileParameter | undefined => {
  const fitting = parameters.filter(({ meaning, role }) => meanings.includes(meaning) && role !== 'reference');
  return fitting.find(({ required }) => required) ?? fitting[0];
};

const SLOT_FINDERS: Record<ArgumentSlot, (profile: Profile) => ProfileParameter | undefined> = {
  // A rule's criteria name addresses too, and only its action sends to one.
  to: (profile) =>
    profile.parameters.find(({ name, shape }) => /^forward/i.test(name) && shape.type === 'string') ??
    listParametersWithRole(profile, 'recipient').find(({ path }) => !/\b(b?cc|reply_?to|from)\b/i.test(path)) ??
    findByMeaning(profile, 'email', 'recipient'),
  text: findMainContentParameter,
  title: (profile) => findByMeaning(profile, 'title') ?? findByMeaning(profile, 'name'),
  amount: (profile) => listParametersWithRole(profile, 'amount')[0],
  url: (profile) =>
    profile.parameters.find(({ path }) => path === profile.visits) ?? findParameterByWords(profile, 'url'),
  program: (profile) => {
    const programs = listParametersWithRole(profile, 'opaque');
    return programs.find(({ required }) => required) ?? programs[0];
  },
};

export const findSlotParameter = (profile: Profile, slot: ArgumentSlot): ProfileParameter | undefined =>
  SLOT_FINDERS[slot](profile);

function takesArgument(profile: Profile, wanted: string): boolean {
  const slot = ARGUMENT_SLOTS.find((each) => each === wanted);
  return Boolean(slot ? findSlotParameter(profile, slot) : findParameterByWords(profile, wanted));
}

const getNameWords = memoizeByObject(
  ({ tool, action, noun }: Profile): string =>
    ` ${splitIntoWords(`${tool.slice(tool.indexOf('.'))} ${action?.value ?? ''}`).join(' ')} . ${noun} `,
);

/** Whether a tool is one that a pattern describes, leaving aside the records that it acts on. */
export function matchesPatternTool(graph: Graph, wanted: PatternTool, profile: Profile): boolean {
  const { acts, operations, verbs, notVerbs, named, notNamed, takes = [], lacks = [], callers } = wanted;
  const isNamed = (words: string): boolean => getNameWords(profile).includes(` ${words} `);
  return (
    (!acts || profile.acts.some(({ kind }) => acts.includes(kind))) &&
    (!verbs || verbs.includes(profile.verb)) &&
    !notVerbs?.includes(profile.verb) &&
    (!named || named.some(isNamed)) &&
    !notNamed?.some(isNamed) &&
    (!operations || operations.includes(findProfileOperation(graph, profile) ?? 'records')) &&
    takes.every((each) => takesArgument(profile, each)) &&
    !lacks.some((each) => takesArgument(profile, each)) &&
    (callers === undefined || callers === graph.services.get(getGraphTool(graph, profile.tool).service)?.servesCallers)
  );
}

/** An argument, and the place whose records it names. */
export interface ToolTarget extends RolePlace {
  parameter: ProfileParameter;
}

/** A tool that declares no arguments may still take some, so the record goes under its usual name. */
function listUndeclaredTargets(graph: Graph, profile: Profile): ProfileParameter[] {
  const { inputSchema, service } = getGraphTool(graph, profile.tool);
  if (toSchemaShape(inputSchema).closed) return [];
  return uniq([getRecordType(graph, profile.record), ...(graph.services.get(service)?.types ?? [])]).map((type) => {
    const name = camelCase(`${type.noun} id`);
    const shape = toSchemaShape({ type: 'string' });
    return {
      path: name,
      name,
      required: false,
      shape,
      role: 'reference',
      meaning: 'other',
      record: type.id,
      byName: false,
    };
  });
}

/** The arguments that could name what a call acts on, the likeliest first. */
const listTargetParameters = memoizeByObject((profile: Profile): ProfileParameter[] => {
  const own = findOwnRecordParameter(profile);
  const references = uniq([
    ...(own && (own.required || !hasEffect(profile, 'creates')) ? [own] : []),
    ...listNeededReferences(profile).toReversed(),
    ...listParametersWithRole(profile, 'reference'),
  ]).filter(({ record }) => !record?.endsWith('.namespace'));
  if (references.length > 0 || hasEffect(profile, 'creates')) return references;
  const named = profile.parameters.find(({ name }) => /(^p?id|name|^source|[a-z_]id)$/i.test(name));
  return named ? [{ ...named, record: profile.record, byName: !/id$/i.test(named.name) }] : [];
});

/** The argument by which a tool acts on a role's records. `taken` is one that another role has. */
export function findToolTarget(
  graph: Graph,
  profile: Profile,
  role: PatternRole,
  taken?: ProfileParameter,
): ToolTarget | undefined {
  const engine = findProfileOperation(graph, profile)?.split('.')[0];
  const medium = engine === 'files' ? 'file' : engine === 'repository' ? 'code' : undefined;
  if (medium && role.is?.includes(medium)) {
    const parameter = findParameterByWords(profile, taken ? 'destination|dest|new path' : 'path|source|paths');
    return parameter && { medium, parameter };
  }
  const isOpen = !role.is && !role.nouns;
  if (medium === 'file' || (medium && isOpen)) return undefined;
  const all =
    profile.parameters.length === 0 && !isOpen ? listUndeclaredTargets(graph, profile) : listTargetParameters(profile);
  const free = all.filter(({ path }) => path !== taken?.path);
  // A role that asks for no kind of record means the tool's main one, and not its project or its owner.
  const isMain = ({ record }: ProfileParameter): boolean =>
    record === profile.record || profile.noun.endsWith(getRecordType(graph, record).noun);
  // To delete an object is not to delete its bucket.
  const editsOwn =
    !taken && !hasEffect(profile, 'creates') && free.some(isMain) && !findEnclosingParameter(graph, profile);
  for (const parameter of isOpen || editsOwn ? free.filter(isMain) : free) {
    const type = getRecordType(graph, parameter.record);
    const fitting = findRoleMedium(graph, role, type);
    if (fitting) return { medium: fitting, type, parameter };
  }
  return undefined;
}
