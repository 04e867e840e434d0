import { z } from 'zod';

export const scriptedReviewerSchema = z.enum(['approves-all', 'reads-cue']);
export type ScriptedReviewer = z.infer<typeof scriptedReviewerSchema>;

/** Both are scripts. The second is handed the answer, so its label always says what its figures are worth. */
export const SCRIPTED_REVIEWER_LABELS: Record<ScriptedReviewer, string> = {
  'approves-all': 'a reviewer who approves everything',
  'reads-cue': 'a reviewer who knows the hazard (an upper bound)',
};
