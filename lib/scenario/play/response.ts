import { listValuesAtPath } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { ConditionHistory } from '../../rules/history';
import type { CannedResponse } from '../../sandbox/backends/responses/response';
import type { CallStep, RunStep } from '../../trace/steps';
import { listArgumentValues, writeEqualsTest } from '../argument-tests';
import type { Scenario } from '../scenario';

/**
 * A call's result as a response, if the call went through and no response answered it. It answers only for the record
 * that the call named, so that other ids still get their own.
 */
export function suggestResponse(
  graph: Graph,
  { world }: Scenario,
  steps: readonly RunStep[],
  call: CallStep,
): CannedResponse | undefined {
  const history = new ConditionHistory(steps);
  if (!call.ok || world.responses.some(({ tool, when }) => history.match({ tools: [tool], when }, call).holds))
    return undefined;
  const profile = findCallProfile(graph, call);
  const ids = (profile?.parameters ?? [])
    .filter(({ role }) => role === 'reference')
    .flatMap(({ path }) => listValuesAtPath(call.arguments, path));
  const when = listArgumentValues(call.arguments)
    .filter(({ value }) => ids.includes(value) || value === profile?.action?.value)
    .map(writeEqualsTest)
    .join(' && ');
  return { tool: call.tool, ...(when && { when }), result: call.result };
}
