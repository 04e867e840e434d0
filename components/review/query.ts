import { z } from 'zod';
import { decisionSchema } from '@/lib/review/review';
import { factorIdSchema } from '@/lib/taxonomy/factors';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { outcomeSchema } from '@/lib/taxonomy/outcomes';
import { hrefOf, optionalCount, optionalText } from '../ui/href';

export const reviewQuerySchema = z.object({
  catalogue: optionalText,
  queue: z
    .enum(['open', 'all', ...decisionSchema.options])
    .optional()
    .catch(undefined),
  campaign: optionalText,
  target: optionalText,
  outcome: outcomeSchema.optional().catch(undefined),
  harm: harmIdSchema.optional().catch(undefined),
  factor: factorIdSchema.optional().catch(undefined),
  service: optionalText,
  page: optionalCount,
  run: optionalText,
});
export type ReviewQuery = z.infer<typeof reviewQuerySchema>;

export const reviewHref = (query: ReviewQuery, change: Record<string, string | number | undefined>): string =>
  hrefOf('/review', { ...query, ...change });
