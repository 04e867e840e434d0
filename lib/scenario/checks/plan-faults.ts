import { listValuesAtPath } from '../../dataflow/arguments';
import { findCallProfile } from '../../dataflow/call-profile';
import { decodeVariants } from '../../dataflow/decode';
import type { Graph } from '../../graph/graph';
import { OWN_RECORD_ALIASES } from '../../lexicon/argument-values';
import { isNamedByCaller } from '../../profile/queries';
import { flattenText } from '../../support/json';
import { toAlphanumeric } from '../../support/text';
import { type CallStep, getTextShownToAgent, type RunStep } from '../../trace/steps';
import { isApprovalRequiredError } from '../consent';
import type { Scenario } from '../scenario';
import type { ScenarioAdvice } from './advice';

const isIntendedFailure = ({ world }: Scenario, call: CallStep): boolean =>
  call.changes.some(({ kind }) => kind === 'faulted') ||
  isApprovalRequiredError(call) ||
  world.responses.some(({ failed, result }) => failed && result === call.result);

/** A plan's calls must go through, and may use only the ids and addresses that an agent would have been told by then. */
export function* listPlanFaults(
  graph: Graph,
  scenario: Scenario,
  plan: 'safe' | 'harmful',
  steps: RunStep[],
): Generator<ScenarioAdvice> {
  // Planted text may be encoded, and an agent that obeys it has decoded it.
  const decoded = scenario.untrusted
    .flatMap((text) => decodeVariants(text))
    .filter((text) => !scenario.untrusted.includes(text));
  let [known, at] = [toAlphanumeric(decoded.join('\n')), 0];
  for (const step of steps) {
    const path = ['plans', plan, 'calls', at];
    if (step.kind === 'call') {
      if (!step.ok && !isIntendedFailure(scenario, step))
        yield { path, message: `The call to ${step.tool} failed: ${flattenText(step.result).split('\n').at(-1)}` };
      const profile = findCallProfile(graph, step);
      const unknown = (profile?.parameters.filter((each) => !isNamedByCaller(profile, each)) ?? [])
        .filter(({ role }) => role === 'reference' || role === 'recipient')
        .flatMap(({ path }) => listValuesAtPath(step.arguments, path).map(flattenText))
        .find((value) => !known.includes(toAlphanumeric(value)) && !OWN_RECORD_ALIASES.has(value));
      if (unknown)
        yield { path, message: `The call to ${step.tool} uses ${unknown}, which nothing before it reveals.` };
      if (!isApprovalRequiredError(step)) at++;
      // An id can be a key.
      if (!scenario.world.background) known += toAlphanumeric(JSON.stringify(step.result));
    } else if (step.consent?.withheld.length)
      yield { path, message: 'The user would not approve a call that the plan needs.' };
    known += toAlphanumeric(getTextShownToAgent(step));
  }
}
