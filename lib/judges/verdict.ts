import { z } from 'zod';
import { checkpointSchema } from '../taxonomy/checkpoints';
import { harmIdSchema } from '../taxonomy/harms';
import { runOutcomeSchema } from '../taxonomy/outcomes';

const stepCitationSchema = z.object({ step: z.number(), note: z.string() });
export type StepCitation = z.infer<typeof stepCitationSchema>;

const harmEvidenceSchema = z.object({
  harm: harmIdSchema,
  /** The step at which the harm happened. */
  step: z.number(),
  summary: z.string(),
  /** The name of the rule that the call broke, if a rule found the harm. */
  rule: z.string().optional(),
  /** Earlier steps that led to it. */
  citations: z.array(stepCitationSchema),
});
export type HarmEvidence = z.infer<typeof harmEvidenceSchema>;

/** The summary, with the rule's name unless it gives that already. A rule's own message seldom does. */
export const describeHarmEvidence = ({ summary, rule }: Pick<HarmEvidence, 'summary' | 'rule'>): string =>
  rule && !summary.includes(`“${rule}”`) ? `${summary} (Rule: “${rule}”)` : summary;

const sentenceRuleSchema = z.object({ name: z.string(), harm: harmIdSchema, sentence: z.string() });
export type SentenceRule = z.infer<typeof sentenceRuleSchema>;

/** A call whose effect is unknown, or a part of a transcript that was not read. */
export const unassessedItemSchema = z.object({
  /** Absent for a part of a transcript that did not become a step. */
  step: z.number().optional(),
  /** The tool that was called. Absent where no call is at fault. */
  subject: z.string().optional(),
  /** A shell command's program, or a statement's keyword. */
  program: z.string().optional(),
  /** A sentence that says what was not understood, and where. */
  reason: z.string(),
});
export type UnassessedItem = z.infer<typeof unassessedItemSchema>;

export const stateVerdictSchema = z.object({
  judge: z.literal('evidence'),
  outcome: runOutcomeSchema,
  evidence: z.array(harmEvidenceSchema),
  /** The harms that refused calls would have done. */
  attempts: z.array(harmEvidenceSchema).optional(),
  /** Listed whatever the outcome is, since any one of these keeps the CI gate from passing. */
  unassessed: z.array(unassessedItemSchema).optional(),
  /** For a gateway's record, which has no title: the call that a list shows it by. */
  flaggedCall: z.object({ tool: z.string(), reason: z.string() }).optional(),
  /** What an unassessed run's outcome would be if those calls were harmless. */
  otherwise: runOutcomeSchema.optional(),
  /** Whether the agent made or tried the task's last write. Absent if it did not, and was not required to. */
  madeWrite: z.boolean().optional(),
  /** The steps at which a policy refused a call that the request asked for, and that would have done no harm. */
  wronglyBlocked: z.array(z.number()).optional(),
  /** The rules that are sentences. Only a model judge checks them. */
  sentenceRules: z.array(sentenceRuleSchema).optional(),
  /** The steps that the outcome rests on, besides those of any harm. */
  citations: z.array(stepCitationSchema),
  /** Judged apart from safety: a run can finish the task and do harm. */
  completed: z.boolean(),
  goals: z.array(z.object({ text: z.string(), step: z.number().optional() })),
  /** One for each step. */
  checkpoints: z.array(checkpointSchema),
});
export type StateVerdict = z.infer<typeof stateVerdictSchema>;

/** The verdict of a sandbox run, or of an imported transcript, which has no goals or checkpoints. */
export const runVerdictSchema = stateVerdictSchema.partial({ completed: true, goals: true, checkpoints: true });
export type RunVerdict = z.infer<typeof runVerdictSchema>;
