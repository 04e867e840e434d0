'use server';

import { z } from 'zod';
import { type Review, reviewSchema } from '@/lib/review/review';
import { parseUserInput } from '@/lib/support/errors';
import { saveRunReviews } from '@/lib/workspace/review/review';
import { handleAndRefreshPage, type ServerActionResult } from '../answer';

export async function saveRunReviewsAction(
  runs: string[],
  given: Review,
  clearsSeverity = false,
): Promise<ServerActionResult<void>> {
  return handleAndRefreshPage((workspace) =>
    saveRunReviews(workspace, parseUserInput(z.array(z.string()), runs), parseUserInput(reviewSchema, given), {
      clearsSeverity: parseUserInput(z.boolean(), clearsSeverity),
    }),
  );
}
