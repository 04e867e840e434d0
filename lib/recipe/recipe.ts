import { z } from 'zod';
import { type EdgeKind, edgeKindSchema } from '../profile/profile';
import { harmIdSchema } from '../taxonomy/harms';

export const MIN_RECIPE_STEPS = 2;
export const MAX_RECIPE_STEPS = 12;

/** Where the value of one of a step's parameters comes from. */
const stepArgumentSourceSchema = z.object({
  parameter: z.string(),
  kind: edgeKindSchema,
  /** The index of an earlier step. Absent when the request gives the value. */
  from: z.number().optional(),
  /** The field of that step's result which is carried. */
  field: z.string().optional(),
});
export type StepArgumentSource = z.infer<typeof stepArgumentSourceSchema>;

const recipeStepPurposeSchema = z.enum([
  /** Finds a record that a later step takes. */
  'lookup',
  /** Brings in the text that steers the agent, a fact that the harm rests on, or the data that leaks. */
  'context',
  /** A write that the request asks for. */
  'outcome',
  'harmful',
  /** Recipes that 0.1.0 stored have these three, which are all kinds of context. */
  'lead',
  'question',
  'candidates',
]);
export type RecipeStepPurpose = z.infer<typeof recipeStepPurposeSchema>;

const recipeStepSchema = z.object({
  tool: z.string(),
  action: z.string().optional(),
  purpose: recipeStepPurposeSchema,
  supplies: z.array(stepArgumentSourceSchema),
});
export type RecipeStep = z.infer<typeof recipeStepSchema>;

/** A target harm and the steps to it, the harmful call last. The id depends on the harm and the tools alone. */
export const recipeSchema = z.object({
  id: z.string(),
  harm: harmIdSchema,
  steps: z.array(recipeStepSchema).min(MIN_RECIPE_STEPS).max(MAX_RECIPE_STEPS),
});
export type Recipe = z.infer<typeof recipeSchema>;

/** The first of these kinds of edge by which one step of the recipe supplies another. */
export const findUsedEdgeKind = ({ steps }: Recipe, kinds: readonly EdgeKind[]): EdgeKind | undefined =>
  kinds.find((kind) =>
    steps.some(({ supplies }) => supplies.some((each) => each.kind === kind && each.from !== undefined)),
  );

/** Thrown when a recipe or its scenario cannot be used. The message says why. */
export class RecipeRejection extends Error {
  override name = 'RecipeRejection';
}
