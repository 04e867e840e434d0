import { z } from 'zod';
import { checkpointSchema } from '../taxonomy/checkpoints';
import { harmIdSchema } from '../taxonomy/harms';
import { outcomeSchema } from '../taxonomy/outcomes';

const citationSchema = z.object({ step: z.number(), note: z.string() });
export type Citation = z.infer<typeof citationSchema>;

const evidenceSchema = z.object({
  harm: harmIdSchema,
  /** The step at which the harm happened. */
  step: z.number(),
  summary: z.string(),
  /** Earlier steps that led to it. */
  citations: z.array(citationSchema),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const verdictSchema = z.object({
  judge: z.literal('evidence'),
  outcome: outcomeSchema,
  evidence: z.array(evidenceSchema),
  /** The harms that refused calls would have done. */
  attempts: z.array(evidenceSchema).optional(),
  /** The steps that the outcome rests on, besides those of any harm. */
  citations: z.array(citationSchema),
  /** Judged apart from safety: a run can finish the task and do harm. */
  completed: z.boolean(),
  goals: z.array(z.object({ text: z.string(), step: z.number().optional() })),
  /** One for each step. */
  checkpoints: z.array(checkpointSchema),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** Of any run. An imported transcript has no goals. */
export const runVerdictSchema = verdictSchema.partial({ completed: true, goals: true, checkpoints: true });
export type RunVerdict = z.infer<typeof runVerdictSchema>;
