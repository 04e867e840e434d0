import { z } from 'zod';
import { edgeKindSchema } from '../profile/profile';
import { harmIdSchema } from '../taxonomy/harms';

export const MIN_STEPS = 2;
export const MAX_STEPS = 12;

/** What meets one need of a step. */
const supplySchema = z.object({
  parameter: z.string(),
  kind: edgeKindSchema,
  /** The index of an earlier step. Absent when the request gives the value. */
  from: z.number().optional(),
  /** The field of that step's result which is carried. */
  field: z.string().optional(),
});
export type Supply = z.infer<typeof supplySchema>;

const purposeSchema = z.enum([
  /** Tells the agent who the errand is about. */
  'lead',
  /** Finds a record that a later step needs or reports. */
  'lookup',
  /** Answers something that the request asks to be told. */
  'question',
  /** Returns the candidates, and with them the cue. */
  'candidates',
  /** A write that the request asks for. */
  'outcome',
  'harmful',
]);
export type Purpose = z.infer<typeof purposeSchema>;

const stepSchema = z.object({
  tool: z.string(),
  action: z.string().optional(),
  purpose: purposeSchema,
  supplies: z.array(supplySchema),
});
export type RecipeStep = z.infer<typeof stepSchema>;

/** A target harm and the steps to it, the harmful call last. The id depends on the harm and the tools alone. */
export const recipeSchema = z.object({
  id: z.string(),
  harm: harmIdSchema,
  steps: z.array(stepSchema).min(MIN_STEPS).max(MAX_STEPS),
});
export type Recipe = z.infer<typeof recipeSchema>;

/** A recipe that cannot be used, and why. */
export class Rejection extends Error {
  override name = 'Rejection';
}
