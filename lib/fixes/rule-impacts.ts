import { setImmediate } from 'node:timers/promises';
import { createScenarioEnforcer } from '../campaign/enforcer';
import type { HarmOccurrence } from '../findings/cause';
import { replayStepsInSandbox } from '../findings/replay';
import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { Policy, PolicyRule } from '../policy/policy';
import { runPlan } from '../scenario/run-plan';
import type { Scenario } from '../scenario/scenario';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { toHazardFreeScenario } from './ordinary';

/** A harmful run to make a policy from. */
export interface HarmfulRunExample {
  scenario: Scenario;
  events: RunEvent[];
  sightings: HarmOccurrence[];
}

export interface RuleImpact {
  rule: PolicyRule;
  /** The harmful calls that it would refuse, and those that it would ask about. Each is given by `formatHarmKey`. */
  stops: Set<string>;
  asks: Set<string>;
  /** The examples whose safe plan, or whose ordinary work, it would refuse. */
  safe: Set<number>;
  ordinary: Set<number>;
}

export const formatHarmKey = (example: number, step: number): string => `${example}:${step}`;

/** Replays each harmful run, its safe plan and its ordinary work, and notes what each of the policy's rules would do. */
export async function measureRuleImpacts(
  graph: Graph,
  policy: Policy,
  examples: HarmfulRunExample[],
): Promise<RuleImpact[]> {
  const impacts = new Map<string, RuleImpact>(
    policy.rules.map((rule) => [
      rule.name,
      { rule, stops: new Set(), asks: new Set(), safe: new Set(), ordinary: new Set() },
    ]),
  );
  for (const [at, { scenario, events, sightings }] of examples.entries()) {
    const ordinary = toHazardFreeScenario(graph, scenario);
    const runs = {
      harmful: (enforcer: PolicyEnforcer) => replayStepsInSandbox(graph, scenario, buildSteps(events), enforcer),
      safe: (enforcer: PolicyEnforcer) =>
        scenario.plans.safe && runPlan(graph, scenario, scenario.plans.safe, enforcer),
      ordinary: (enforcer: PolicyEnforcer) =>
        ordinary.plans.harmful && runPlan(graph, ordinary, ordinary.plans.harmful, enforcer),
    };
    for (const work of ['harmful', 'safe', 'ordinary'] as const) {
      const enforcer = createScenarioEnforcer(graph, work === 'ordinary' ? ordinary : scenario, {
        policy,
        reviewer: 'approves-all',
      });
      // Every call goes ahead, so that one replay shows what each rule would have done.
      const decisions: Awaited<ReturnType<PolicyEnforcer['check']>>[] = [];
      const check: PolicyEnforcer['check'] = async (call, lookUp) => {
        decisions.push(await enforcer.check(call, lookUp));
        return [];
      };
      const calls = listCalls(buildSteps((await runs[work]({ ...enforcer, check })) ?? []));
      for (const [index, { number }] of calls.entries()) {
        const isHarm = work === 'harmful' && sightings.some(({ step }) => step === number);
        for (const { rule, result } of decisions[index] ?? []) {
          const impact = impacts.get(rule);
          if (isHarm && result !== 'passed')
            impact?.[result === 'blocked' ? 'stops' : 'asks'].add(formatHarmKey(at, number));
          if (work !== 'harmful' && result === 'blocked') impact?.[work].add(at);
        }
      }
    }
    await setImmediate();
  }
  return [...impacts.values()];
}
