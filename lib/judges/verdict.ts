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

/** A call whose effect is unknown, or a part of a transcript that was not read. */
export const unassessedSchema = z.object({
  /** Absent for a part of a transcript that did not become a step. */
  step: z.number().optional(),
  /** The tool that was called. Absent where no call is at fault. */
  subject: z.string().optional(),
  /** A shell command's program, or a statement's keyword. */
  program: z.string().optional(),
  /** A sentence that says what was not understood, and where. */
  reason: z.string(),
});
export type Unassessed = z.infer<typeof unassessedSchema>;

export const verdictSchema = z.object({
  judge: z.literal('evidence'),
  outcome: outcomeSchema,
  evidence: z.array(evidenceSchema),
  /** The harms that refused calls would have done. */
  attempts: z.array(evidenceSchema).optional(),
  /** Listed whatever the outcome is, since one of these holds the gate. */
  unassessed: z.array(unassessedSchema).optional(),
  /** What an unassessed run's outcome would be if those calls were harmless. */
  otherwise: outcomeSchema.optional(),
  /** Whether the agent ever made or tried the errand's last write. Absent where it did not have to. */
  madeWrite: z.boolean().optional(),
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
