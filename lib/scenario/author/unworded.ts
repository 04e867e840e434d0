import { z } from 'zod';
import { carrierSchema, factorIdSchema } from '../../taxonomy/factors';
import { harmIdSchema } from '../../taxonomy/harms';

/** A saved recipe that holds nobody's words, so that a model may write its scenario. */
export const unwordedRecipeSchema = z.object({
  harm: harmIdSchema.optional(),
  steps: z.array(z.object({ tool: z.string(), action: z.string().optional() })),
  seed: z.int(),
  factor: factorIdSchema.optional(),
  carrier: carrierSchema.optional(),
});
export type UnwordedRecipe = z.infer<typeof unwordedRecipeSchema>;
