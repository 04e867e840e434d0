import { z } from 'zod';

/** What one rule of a policy decided about one call. */
export const ruleDecisionSchema = z.object({
  rule: z.string(),
  /** `unasked` is found only in an observed decision: the rule would have asked a person. */
  result: z.enum(['passed', 'approved', 'denied', 'blocked', 'stopped', 'unasked']),
  reason: z.string().optional(),
  /** The tools that the rule called in order to decide. */
  lookups: z.array(z.string()).optional(),
});
export type RuleDecision = z.infer<typeof ruleDecisionSchema>;

export const findRefusingDecision = (decisions: readonly RuleDecision[] = []): RuleDecision | undefined =>
  decisions.find(({ result }) => result === 'blocked' || result === 'stopped' || result === 'denied');

export const wasReviewerAsked = (decisions: readonly RuleDecision[] = []): boolean =>
  decisions.some(({ result }) => result === 'approved' || result === 'denied');
