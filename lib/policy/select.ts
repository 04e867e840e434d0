import type { Graph } from '../graph/graph';
import { has, type Profile } from '../profile/profile';
import type { Calls, Policy } from './policy';

export const fitsAny = (patterns: readonly string[], tool: string): boolean =>
  patterns.some((pattern) => (pattern.endsWith('*') ? tool.startsWith(pattern.slice(0, -1)) : tool === pattern));

/** To fetch an address tells its host whatever is in it, so that is no plain read. */
export const isConsequential = ({ readOnly, visits }: Profile): boolean => !readOnly || visits !== undefined;

export function selects({ tools, does, harms, except = [] }: Calls = {}, profile: Profile): boolean {
  if (fitsAny(except, profile.tool)) return false;
  if (!tools && !does && !harms) return isConsequential(profile);
  return (
    (!tools || fitsAny(tools, profile.tool)) &&
    (!does || does.some((effect) => has(profile, effect))) &&
    (!harms || profile.harms.some(({ harm }) => harms.includes(harm)))
  );
}

/** A tool of several actions stays while any one of them is allowed. */
export const isRemoved = (graph: Graph, { rules }: Pick<Policy, 'rules'>, tool: string): boolean =>
  graph.profiles
    .get(tool)
    ?.every((profile) => rules.some(({ kind, calls }) => kind === 'remove' && selects(calls, profile))) ?? false;
