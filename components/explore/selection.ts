import { z } from 'zod';
import { harmIdSchema } from '@/lib/taxonomy/harms';
import { hrefOf } from '../ui/href';

const text = z.string().optional().catch(undefined);

/** What is selected lives in the URL. A value that makes no sense selects nothing. */
export const selectionSchema = z.object({
  catalogue: text,
  harm: harmIdSchema.optional().catch(undefined),
  seed: z.coerce.number().int().nonnegative().optional().catch(undefined),
  scenario: text,
  service: text,
  tool: text,
});
export type Selection = z.infer<typeof selectionSchema>;

/** A link to another selection in the same catalogue. */
export type LinkTo = (selection: Omit<Selection, 'catalogue'>) => string;

export const linksWithin =
  ({ catalogue }: Selection): LinkTo =>
  (selection) =>
    hrefOf('/', { catalogue, ...selection });
