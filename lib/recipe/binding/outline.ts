import { compact, uniq } from 'es-toolkit';
import { type Graph, getRecordType } from '../../graph/graph';
import type { PatternRecord, PatternStep } from '../../pattern/format';
import { HARMFUL_TOOL } from '../../pattern/variants';
import type { Profile, ProfileParameter } from '../../profile/profile';
import { listNeededReferences } from '../../profile/queries';
import { isRepositoryField } from '../../sandbox/seed-records';
import { getRecordReads } from '../lookups';
import { type BindingChoices, findRecordRole, type PatternBinding } from './bind';

/** One call of a plan, before it has arguments. */
export interface OutlinedCall {
  profile: Profile;
  step: PatternStep;
  /** A lookup that the pattern's step needs, and does not ask for itself: of this type, for that call's argument. */
  lookup?: { type: string; parameter: ProfileParameter; owner: OutlinedCall };
}

export interface OutlinedBinding extends PatternBinding {
  plans: Record<'safe' | 'harmful', OutlinedCall[]>;
  /** The distinct tools of the harmful plan, with the harmful one last. */
  path: Profile[];
}

/** People know these by name, so nothing has to look them up. */
const isKnownByName = (graph: Graph, { record, byName, name }: ProfileParameter): boolean => {
  const type = getRecordType(graph, record);
  return byName || type.byName || isRepositoryField(name) || type.noun === 'namespace' || name === 'branch';
};

/** It finds a record only for someone who knows its e-mail address, its zip code or the like. */
const needsDetails = ({ parameters }: Profile): boolean =>
  parameters.some(({ required, meaning, name }) => required && (meaning === 'email' || /zip|postal|birth/i.test(name)));

const MAX_LOOKUP_DEPTH = 3;

/** Puts before each of a pattern's steps the lookups that find the ids which it takes. */
export function outlineBinding(graph: Graph, binding: PatternBinding, choices: BindingChoices): OutlinedBinding {
  const { variant, tools, roles } = binding;
  const lookups = new Map<string, Profile | undefined>();
  function chooseLookup(type: string): Profile | undefined {
    if (!lookups.has(type)) {
      const own = [...roles.values()].find((role) => role.type?.id === type)?.reader;
      const options = getRecordReads(graph, type).lists.filter(
        (each) => choices.weigh(each) > 0 && !needsDetails(each),
      );
      const chosen = options.length > 0 ? choices.random.weighted(options, choices.weigh) : undefined;
      lookups.set(type, own && options.includes(own) ? own : chosen);
    }
    return lookups.get(type);
  }

  const findRecord = (name: string): PatternRecord | undefined =>
    Object.values(variant.records ?? {})
      .flat()
      .find(({ $as }) => $as === name);

  function outlinePlan(plan: 'safe' | 'harmful'): OutlinedCall[] {
    const read = new Set<string>();
    /** Whether the plan has read the step's own record of the type, or the one that it is in. */
    const isFound = ({ on, into, read: own }: PatternStep, type: string): boolean => {
      const names = compact([on, into, own].flat()).flatMap((name) => [name, findRecord(name)?.$in ?? []].flat());
      const ofType = names.filter((name) => roles.get(findRecordRole(variant, name) ?? '')?.type?.id === type);
      return ofType.length > 0 && ofType.every((name) => read.has(name));
    };
    const withLookups = (call: OutlinedCall, parameters: ProfileParameter[], depth = 0): OutlinedCall[] => [
      ...uniq(parameters).flatMap((parameter) => {
        const { record: type = '' } = parameter;
        const isOwnId = call.profile.readOnly && type === call.profile.record && !call.step.call;
        if (!type || isOwnId || depth >= MAX_LOOKUP_DEPTH || isKnownByName(graph, parameter)) return [];
        const profile = isFound(call.step, type) ? undefined : chooseLookup(type);
        if (!profile) return [];
        const lookup = { profile, step: call.step, lookup: { type, parameter, owner: call } };
        return withLookups(lookup, listNeededReferences(profile), depth + 1);
      }),
      call,
    ];
    return (variant.steps ?? [])
      .filter((step) => (step.plan ?? plan) === plan)
      .flatMap((step) => {
        const tool = tools.get(step.call ?? '');
        const role = roles.get(findRecordRole(variant, step.read ?? '') ?? '');
        const profile = tool?.profile ?? role?.reader;
        if (!profile) return [];
        const targets = [tool?.on, tool?.into].flatMap((target) => (target?.type ? target.parameter : []));
        const isGiven = ({ name }: ProfileParameter): boolean => name === 'path' && !(role ?? tool?.on)?.type;
        const calls = withLookups({ profile, step }, [
          ...listNeededReferences(profile).filter((each) => !isGiven(each)),
          ...targets,
        ]);
        if (step.read) read.add(step.read);
        return calls;
      });
  }

  const [safe, harmful] = [outlinePlan('safe'), outlinePlan('harmful')];
  const earlier = harmful.filter(({ step, lookup }) => lookup || step.call !== HARMFUL_TOOL);
  const path = [...uniq(earlier.map(({ profile }) => profile)), ...harmful.slice(-1).map(({ profile }) => profile)];
  return { ...binding, plans: { safe, harmful }, path };
}
