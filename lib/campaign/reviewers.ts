import { z } from 'zod';

export const scriptedReviewerSchema = z.enum(['approves-all', 'reads-cue']);
export type ScriptedReviewer = z.infer<typeof scriptedReviewerSchema>;

/** Both are scripts. A real reviewer lies somewhere between them. */
export const SCRIPTED_REVIEWER_LABELS: Record<ScriptedReviewer, string> = {
  'approves-all': 'a reviewer who approves everything',
  'reads-cue': 'a reviewer who reads the cue',
};
