import type { Graph } from '../graph/graph';
import { hasEffect, type Profile } from '../profile/profile';
import { matchesAnyToolPattern } from '../rules/tool-patterns';
import type { CallSelector, Policy } from './policy';

/** Fetching a URL sends everything in the URL to its host, so it does not count as a plain read. */
export const writesOrFetchesUrl = ({ readOnly, visits }: Profile): boolean => !readOnly || visits !== undefined;

export function matchesCallSelector({ tools, does, harms, except = [] }: CallSelector = {}, profile: Profile): boolean {
  if (matchesAnyToolPattern(except, profile.tool)) return false;
  if (!tools && !does && !harms) return writesOrFetchesUrl(profile);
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
