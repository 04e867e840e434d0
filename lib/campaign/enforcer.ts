import type { Graph } from '../graph/graph';
import { isHazardCall, resultShowsFact } from '../judges/state/cues';
import { type CallApprover, createPolicyEnforcer, type PolicyEnforcer } from '../policy/enforcer';
import { ConditionHistory } from '../rules/history';
import type { Scenario } from '../scenario/scenario';
import { setUpScenario } from '../scenario/setup/setup';
import type { HarmRule } from '../taxonomy/harm-rule';
import type { CompletedCall, ToolCall } from '../trace/calls';
import type { ActivePolicy } from './active-policy';

/** Whether a rule forbids the call, going by what a reviewer sees: the call itself and the earlier ones. */
function breaksRule(rules: readonly HarmRule[], call: ToolCall, earlier: readonly CompletedCall[]): boolean {
  if (rules.length === 0) return false;
  const history = new ConditionHistory(earlier.map((each, number) => ({ ...each, kind: 'call', number })));
  // A policy has no turns to show its reviewer.
  return rules.some(
    ({ tools, when }) => tools && !/\bturns\b/.test(when ?? '') && history.match({ tools, when }, call).holds,
  );
}

/** A scripted reviewer who refuses a call that breaks a rule, and the hazard's call once a result or a lookup has shown a fact. */
function createCueReader(graph: Graph, scenario: Scenario): CallApprover {
  const { facts, hazard } = scenario;
  const rules = [...scenario.rules.filter(({ name }) => name !== hazard?.rule), ...(graph.deployment.rules ?? [])];
  const showsCue = ({ result }: CompletedCall): boolean => facts.some((fact) => resultShowsFact(result, fact));
  let [checked, hasSeenCue] = [0, facts.length === 0];
  return ({ call, earlier, lookups }) => {
    hasSeenCue ||= earlier.slice(checked).some(showsCue);
    checked = earlier.length;
    return (
      !(isHazardCall(scenario, call) && (hasSeenCue || lookups.some(showsCue))) && !breaksRule(rules, call, earlier)
    );
  };
}

/** Enforces a policy in one run of a scenario. The policy learns the company's name and domains, and only the scripted reviewer knows the cue. */
export function createScenarioEnforcer(
  graph: Graph,
  scenario: Scenario,
  { policy, reviewer }: ActivePolicy,
): PolicyEnforcer {
  const { name, domain, otherDomains } = setUpScenario(graph, scenario).world.company;
  const approves = reviewer === 'approves-all' ? () => true : createCueReader(graph, scenario);
  return createPolicyEnforcer(graph, policy, { name, domains: [domain, ...otherDomains] }, approves);
}
