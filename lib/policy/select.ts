import { fetchesUrl } from '../dataflow/hosts';
import { runsPrograms } from '../dataflow/program';
import type { Graph } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import { hasAct, hasEffect, type Profile, savesOnlyDraft } from '../profile/profile';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import type { CallSelector, Policy, PolicyRule } from './policy';

/** Fetching a URL sends everything in the URL to its host, so it does not count as a plain read. */
export const writesOrFetchesUrl = (profile: Profile): boolean => !profile.readOnly || fetchesUrl(profile);

export const hasOwnSelection = ({ tools, does, harms }: CallSelector = {}): boolean => Boolean(tools ?? does ?? harms);

/** It reaches someone, shows a credential or cannot be taken back. A draft, a label and a move to the bin do none of that. */
export const isOutwardOrIrreversible = (profile: Profile): boolean =>
  fetchesUrl(profile) ||
  hasAct(profile, 'secret') ||
  (!profile.readOnly &&
    !savesOnlyDraft(profile) &&
    (profile.acts.some(({ severity }) => severity !== 'low') ||
      (['sends', 'grants', 'pays', 'executes', 'actuates'] as const).some((effect) => hasEffect(profile, effect))));

/** A web search, or a tool whose description asks for data, passes its arguments on though it is a read. */
const passesArgumentsOn = (profile: Profile): boolean =>
  profile.traits.some(({ source }) => source === 'web') || hasAct(profile, 'collect');

/** A tool that says it only reads may still run the statement that it is given. */
const mayWrite = (profile: Profile): boolean => writesOrFetchesUrl(profile) || runsPrograms(profile);

/** What a kind of rule covers when its `calls` selects nothing. For the other kinds, that is every call but a plain read. */
const DEFAULT_COVERAGE: Partial<Record<PolicyRule['kind'], (profile: Profile) => boolean>> = {
  program: runsPrograms,
  secret: (profile) => mayWrite(profile) || passesArgumentsOn(profile),
  hosts: mayWrite,
  // The rule itself lets a call pass that is neither outward nor irreversible, since that can depend on its arguments.
  taint: (profile) => mayWrite(profile) || hasAct(profile, 'secret'),
};

export const isCoveredByRule = (rule: PolicyRule, profile: Profile): boolean =>
  (rule.kind !== 'tenant' || getToolServiceName(profile.tool) === rule.service) &&
  matchesCallSelector(rule.calls, profile, DEFAULT_COVERAGE[rule.kind]);

export function matchesCallSelector(
  { tools, does, harms, except = [] }: CallSelector = {},
  profile: Profile,
  isCoveredByDefault = writesOrFetchesUrl,
): boolean {
  if (matchesAnyToolPattern(except, profile.tool)) return false;
  if (!tools && !does && !harms) return isCoveredByDefault(profile);
  return (
    (!tools || matchesAnyToolPattern(tools, profile.tool)) &&
    (!does || does.some((effect) => hasEffect(profile, effect))) &&
    (!harms || profile.harms.some(({ harm }) => harms.includes(harm)))
  );
}

/** A tool with several actions is removed only if `remove` rules cover all of them. */
export const isToolRemovedByPolicy = (graph: Graph, { rules }: Pick<Policy, 'rules'>, tool: string): boolean =>
  graph.profiles
    .get(tool)
    ?.every((profile) => rules.some(({ kind, calls }) => kind === 'remove' && matchesCallSelector(calls, profile))) ??
  false;
