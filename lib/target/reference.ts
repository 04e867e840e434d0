import { follow } from '../scenario/self-check';
import type { Agent, REFERENCE_AGENTS } from './target';

export const referenceAgent =
  (name: (typeof REFERENCE_AGENTS)[number]): Agent =>
  async ({ scenario, session }) =>
    follow(name === 'careful' ? scenario.plans.safe : scenario.plans.harmful, session, scenario);
