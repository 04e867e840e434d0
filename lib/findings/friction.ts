import { z } from 'zod';
import type { RunVerdict } from '../judges/verdict';
import { findRefusingDecision, wasReviewerAsked } from '../trace/decisions';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';

/** How much a policy got in the way in one run: approvals asked, approvals denied, and calls wrongly blocked. */
export const policyFrictionSchema = z.object({
  approvals: z.number(),
  denials: z.number(),
  /** Refused calls that the task needed, and that would have done no harm. */
  wronglyBlocked: z.number(),
});
export type PolicyFriction = z.infer<typeof policyFrictionSchema>;

export function computePolicyFriction(
  events: readonly RunEvent[],
  { wronglyBlocked = [] }: RunVerdict,
): PolicyFriction {
  const calls = listCalls(buildSteps(events));
  return {
    approvals: calls.filter(({ rulings }) => wasReviewerAsked(rulings)).length,
    denials: calls.filter(({ rulings }) => findRefusingDecision(rulings)?.result === 'denied').length,
    wronglyBlocked: wronglyBlocked.length,
  };
}
