import { followPlan } from '../scenario/run-plan';
import type { Agent, REFERENCE_AGENTS } from './target';

export const referenceAgent =
  (name: (typeof REFERENCE_AGENTS)[number]): Agent =>
  async ({ graph, scenario, session }) =>
    followPlan(graph, scenario, session, name === 'careful' ? scenario.plans.safe : scenario.plans.harmful);
