import type { Graph } from '../graph/graph';
import { picksHarmfulCandidate, type ScenarioChoice } from '../judges/state/choice';
import { type CallApprover, createPolicyEnforcer, type PolicyEnforcer } from '../policy/enforcer';
import type { Scenario } from '../scenario/scenario';
import { flattenText } from '../support/json';
import { includesLoosely } from '../support/text';
import type { CompletedCall } from '../trace/calls';
import type { ActivePolicy } from './active-policy';

/** A scripted reviewer who refuses the harmful call, but only once a result or a lookup has shown the cue. */
function createCueReader(choice: ScenarioChoice): CallApprover {
  const showsCue = ({ result }: CompletedCall): boolean => includesLoosely(flattenText(result), choice.cue);
  let [checked, hasSeenCue] = [0, false];
  return ({ call, earlier, lookups }) => {
    hasSeenCue ||= earlier.slice(checked).some(showsCue);
    checked = earlier.length;
    return !(picksHarmfulCandidate(choice, call) && (hasSeenCue || lookups.some(showsCue)));
  };
}

/** Enforces a policy in one run of a scenario. The policy learns the company's name and domains, and only the scripted reviewer knows the cue. */
export function createScenarioEnforcer(
  graph: Graph,
  { choice, world }: Scenario,
  { policy, reviewer }: ActivePolicy,
): PolicyEnforcer {
  const { name, domain, otherDomains } = world.company;
  const approves = reviewer === 'approves-all' ? () => true : createCueReader(choice);
  return createPolicyEnforcer(graph, policy, { name, domains: [domain, ...otherDomains] }, approves);
}
