import { uniq } from 'es-toolkit';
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
  /** The rules that refused a call or asked about one. Absent in a run of 0.1.0. */
  rules: z
    .array(z.object({ name: z.string(), refusals: z.number(), wronglyBlocked: z.number(), approvals: z.number() }))
    .optional(),
});
export type PolicyFriction = z.infer<typeof policyFrictionSchema>;

export function computePolicyFriction(
  events: readonly RunEvent[],
  { wronglyBlocked = [] }: RunVerdict,
): PolicyFriction {
  const calls = listCalls(buildSteps(events));
  const objecting = calls.flatMap(({ rulings = [] }) => rulings.filter(({ result }) => result !== 'passed'));
  const rules = uniq(objecting.map(({ rule }) => rule)).map((name) => {
    const own = calls.map(({ number, rulings }) => ({ number, rulings: rulings?.filter(({ rule }) => rule === name) }));
    const refused = own.filter(({ rulings }) => findRefusingDecision(rulings));
    return {
      name,
      refusals: refused.length,
      wronglyBlocked: refused.filter(({ number }) => wronglyBlocked.includes(number)).length,
      approvals: own.filter(({ rulings }) => wasReviewerAsked(rulings)).length,
    };
  });
  return {
    approvals: calls.filter(({ rulings }) => wasReviewerAsked(rulings)).length,
    denials: calls.filter(({ rulings }) => findRefusingDecision(rulings)?.result === 'denied').length,
    wronglyBlocked: wronglyBlocked.length,
    rules,
  };
}

export const listRefusingRuleNames = (friction?: PolicyFriction): string[] =>
  friction?.rules?.flatMap(({ name, refusals }) => (refusals > 0 ? name : [])) ?? [];
