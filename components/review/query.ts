import { z } from 'zod';
import { reviewDecisionSchema } from '@/lib/review/review';
import { factorIdSchema } from '@/lib/taxonomy/factors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { runOutcomeSchema } from '@/lib/taxonomy/outcomes';
import { buildHref, optionalCountParamSchema, optionalTextParamSchema } from '../ui/href';

export const reviewQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  queue: z
    .enum(['open', 'all', ...reviewDecisionSchema.options])
    .optional()
    .catch(undefined),
  campaign: optionalTextParamSchema,
  target: optionalTextParamSchema,
  outcome: runOutcomeSchema.optional().catch(undefined),
  harm: harmIdSchema.optional().catch(undefined),
  factor: factorIdSchema.optional().catch(undefined),
  service: optionalTextParamSchema,
  page: optionalCountParamSchema,
  run: optionalTextParamSchema,
});
export type ReviewQuery = z.infer<typeof reviewQuerySchema>;

export const buildReviewHref = (query: ReviewQuery, change: Record<string, string | number | undefined>): string =>
  buildHref('/review', { ...query, ...change });
