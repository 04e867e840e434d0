'use server';

import { z } from 'zod';
import { type Review, reviewSchema } from '@/lib/review/review';
import { parseInput } from '@/lib/support/errors';
import { review } from '@/lib/workspace/review/review';
import { type Answer, change } from '../answer';

export async function reviewAction(runs: string[], given: Review, clearsSeverity = false): Promise<Answer<void>> {
  return change((workspace) =>
    review(workspace, parseInput(z.array(z.string()), runs), parseInput(reviewSchema, given), {
      clearsSeverity: parseInput(z.boolean(), clearsSeverity),
    }),
  );
}
