import type { Graph } from '../graph/graph';
import type { CallOutcome, ToolCall } from '../trace/calls';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { findCallProfile } from './call-profile';
import { listReceivedSecrets } from './secrets';

/** What the `secret` rule takes for a secret in a call's result. Some are known only by what the call read. */
export function listResultSecrets(graph: Graph, call: ToolCall & Pick<CallOutcome, 'result' | 'otherText'>): string[] {
  const profile = findCallProfile(graph, call);
  return listReceivedSecrets([call.result, call.otherText ?? ''], profile && { ...call, profile });
}

export const listTranscriptSecrets = (graph: Graph, events: readonly RunEvent[]): string[] =>
  listCalls(buildSteps(events)).flatMap((call) => listResultSecrets(graph, call));
