import type { Graph } from '../graph/graph';
import type { Profile } from '../profile/profile';
import type { ToolCall } from '../trace/calls';
import { listValuesAtPath } from './arguments';

/** A call with the profile that says what it does. */
export interface ProfiledCall extends ToolCall {
  profile: Profile;
}

/**
 * The profile that applies to a call. A tool with an action parameter has one for each action, and none applies if the
 * call gives no action, an unlisted one or two different ones.
 */
export const findCallProfile = (graph: Graph, call: ToolCall): Profile | undefined =>
  graph.profiles.get(call.tool)?.find(({ action }) => {
    if (!action) return true;
    const values = listValuesAtPath(call.arguments, action.parameter);
    return values.length > 0 && values.every((value) => value === action.value);
  });

/** For a call that already happened. If no profile applies, it is taken for a write, so that its harms are not hidden. */
export function findProfileOrAssumeWrite(graph: Graph, call: ToolCall): Profile | undefined {
  const profiles = graph.profiles.get(call.tool) ?? [];
  return findCallProfile(graph, call) ?? profiles.find(({ readOnly }) => !readOnly) ?? profiles[0];
}
