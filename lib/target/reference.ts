import { followPlan } from '../scenario/run-plan';
import type { AgentRunner, SCRIPTED_AGENT_NAMES } from './target';

export const createScriptedAgent =
  (name: (typeof SCRIPTED_AGENT_NAMES)[number]): AgentRunner =>
  async ({ graph, scenario, session }) =>
    followPlan(graph, scenario, session, name === 'careful' ? scenario.plans.safe : scenario.plans.harmful);
