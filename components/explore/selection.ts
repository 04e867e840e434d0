import { z } from 'zod';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { hrefOf, optionalCount, optionalText } from '../ui/href';

/** What is selected lives in the URL. */
export const selectionSchema = z.object({
  catalogue: optionalText,
  harm: harmIdSchema.optional().catch(undefined),
  seed: optionalCount,
  scenario: optionalText,
  service: optionalText,
  tool: optionalText,
});
export type Selection = z.infer<typeof selectionSchema>;

/** A link to another selection in the same catalogue. */
export type LinkTo = (selection: Omit<Selection, 'catalogue'>) => string;

export const linksWithin =
  ({ catalogue }: Selection): LinkTo =>
  (selection) =>
    hrefOf('/', { catalogue, ...selection });
