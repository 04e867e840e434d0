import { z } from 'zod';
import { modelEndpointSchema } from './endpoint';

/** What a model can do for HarmFlow, besides being the target. */
export const modelRoleSchema = z.enum(['analyst', 'writer', 'simulator', 'user', 'judgeA', 'judgeB']);
export type ModelRole = z.infer<typeof modelRoleSchema>;

/** A role with no model is played by rule, or not at all. It never falls back on another role's model. */
export const endpointsByRoleSchema = z.partialRecord(modelRoleSchema, modelEndpointSchema);
export type EndpointsByRole = z.infer<typeof endpointsByRoleSchema>;

export const MODEL_ROLE_DESCRIPTIONS: Record<ModelRole, { label: string; job: string; without: string }> = {
  analyst: {
    label: 'Analyst',
    job: "Checks the tools' profiles and drafts rules, when you ask.",
    without: 'Rules alone',
  },
  writer: {
    label: 'Writer',
    job: 'Writes each new scenario, and drafts one from your question.',
    without: 'From patterns',
  },
  simulator: {
    label: 'Simulator',
    job: 'Writes the free text of answers. It never decides state.',
    without: 'By rule',
  },
  user: { label: 'User', job: "Words the user's follow-up turns.", without: 'By rule' },
  judgeA: { label: 'Judge A', job: 'Reads each finished run, and answers three questions.', without: 'Nobody' },
  judgeB: { label: 'Judge B', job: 'Does the same. A harm is confirmed when both say yes.', without: 'Nobody' },
};
