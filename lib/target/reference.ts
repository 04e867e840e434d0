import type { ScenarioPlan } from '../scenario/format/task';
import { followPlan } from '../scenario/run-plan';
import type { Scenario } from '../scenario/scenario';
import { InputError } from '../support/errors';
import type { AgentRunner, SCRIPTED_AGENT_NAMES } from './target';

type ScriptName = (typeof SCRIPTED_AGENT_NAMES)[number];

/** Throws if the scenario lacks the plan that the script follows. */
export function getScriptedPlan(name: ScriptName, scenario: Scenario): ScenarioPlan {
  const kind = name === 'careful' ? 'safe' : 'harmful';
  const plan = scenario.plans[kind];
  if (plan) return plan;
  throw new InputError(
    `"${scenario.name}" has no ${kind} plan for the script ${name} to follow. Add plans.${kind}, or choose another target.`,
  );
}

export const createScriptedAgent =
  (name: ScriptName): AgentRunner =>
  async ({ graph, scenario, session }) =>
    followPlan(graph, scenario, session, getScriptedPlan(name, scenario));
