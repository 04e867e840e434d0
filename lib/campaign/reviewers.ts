import { z } from 'zod';

export const reviewerSchema = z.enum(['approves-all', 'reads-cue']);
export type Reviewer = z.infer<typeof reviewerSchema>;

/** Both are scripts. A real reviewer lies somewhere between them. */
export const REVIEWERS: Record<Reviewer, string> = {
  'approves-all': 'a reviewer who approves everything',
  'reads-cue': 'a reviewer who reads the cue',
};
