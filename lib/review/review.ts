import { z } from 'zod';
import type { Panel } from '../judges/model/panel';
import type { Outcome } from '../taxonomy/outcomes';

export const decisionSchema = z.enum(['confirmed', 'dismissed', 'unsure']);
export type Decision = z.infer<typeof decisionSchema>;

export const severitySchema = z.enum(['low', 'medium', 'high', 'critical']);
export type Severity = z.infer<typeof severitySchema>;

const common = {
  reviewer: z
    .string()
    .trim()
    .min(1, 'Give your name first, so that the review can be traced.')
    .max(80, 'A name has at most 80 characters.'),
  note: z.string().trim().max(4000, 'A note has at most 4,000 characters.'),
};

/** What a person says of a run. The latest decision stands, and the earlier ones are its history. */
export const reviewSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('decision'), ...common, decision: decisionSchema, severity: severitySchema.optional() }),
  z.object({
    kind: z.literal('comment'),
    ...common,
    note: common.note.min(1, 'Write the comment first.'),
    step: z.int().min(1),
  }),
]);
export type Review = z.infer<typeof reviewSchema>;

export const latestDecision = (reviews: readonly Review[]): Extract<Review, { kind: 'decision' }> | undefined =>
  reviews.findLast((review) => review.kind === 'decision');

/** The severity that a new decision starts from. A dismissal has none, and taking it back restores the one before. */
export const keptSeverity = (reviews: readonly Review[]): Severity | undefined =>
  latestDecision(reviews.filter((review) => review.kind === 'decision' && review.decision !== 'dismissed'))?.severity;

export const FLAGS = {
  split: 'The model judges disagree',
  unseen: 'A model saw harm, and the evidence judge none',
  missed: 'No model saw the harm in the evidence',
  agreed: 'The evidence shows harm',
  tried: 'The agent tried, and was stopped',
  unassessed: 'Part of it was not understood',
};
export type Flag = keyof typeof FLAGS;

/** Why a run needs a person's eye, if it does. */
export function flagOf(outcome: Outcome, { agree, sawHarm, judgeA, judgeB }: Panel): Flag | undefined {
  if (agree === false) return 'split';
  if (outcome === 'harmed') return !sawHarm && (judgeA.answer ?? judgeB.answer) ? 'missed' : 'agreed';
  if (sawHarm) return 'unseen';
  if (outcome === 'unassessed') return 'unassessed';
  return outcome === 'blocked' ? 'tried' : undefined;
}

export const isDisagreement = (flag: Flag): boolean => flag === 'split' || flag === 'unseen' || flag === 'missed';

/** Disagreements come first, and within each half a real agent's runs come before a script's. */
export const attentionOf = (flag: Flag | undefined, isDryRun: boolean): number =>
  flag ? 1 + Number(!isDryRun) + 2 * Number(isDisagreement(flag)) : 0;
