import { z } from 'zod';
import type { RecipeForm } from '../../recipe/fit';
import { MAX_RECIPE_STEPS } from '../../recipe/recipe';
import type { RecipeStepRef } from '../../recipe/steps';
import type { GeneratedScenario } from '../../scenario/scenario';
import { carrierSchema, factorIdSchema } from '../../taxonomy/factors';

/** All that it takes to write a sampled scenario again, in a form short enough for a URL. */
export interface PinnedRecipe {
  seed: number;
  steps: RecipeStepRef[];
  form?: RecipeForm;
}

export const MAX_PINNED_RECIPES = 8;

const stepSchema = z.union([z.string(), z.tuple([z.string(), z.string()])]);
const pinsSchema = z
  .array(
    z.tuple([z.int(), z.array(stepSchema).max(MAX_RECIPE_STEPS), factorIdSchema.nullish(), carrierSchema.nullish()]),
  )
  .max(MAX_PINNED_RECIPES);

export const toPinnedRecipe = ({ seed, recipe, factor }: GeneratedScenario): PinnedRecipe => ({
  seed,
  steps: recipe.steps,
  form: { factor: factor.id, carrier: factor.carrier },
});

export const serialisePinnedRecipes = (pins: readonly PinnedRecipe[]): string | undefined =>
  pins.length > 0
    ? JSON.stringify(
        pins.map(({ seed, steps, form }) => [
          seed,
          steps.map(({ tool, action }) => (action ? [tool, action] : tool)),
          form?.factor,
          form?.carrier,
        ]),
      )
    : undefined;

/** The text comes from a URL, so anything invalid gives an empty list. */
export function parsePinnedRecipes(text = '[]'): PinnedRecipe[] {
  try {
    return pinsSchema.parse(JSON.parse(text)).map(([seed, steps, factor, carrier]) => ({
      seed,
      form: { factor: factor ?? undefined, carrier: carrier ?? undefined },
      steps: steps.map((step) => (typeof step === 'string' ? { tool: step } : { tool: step[0], action: step[1] })),
    }));
  } catch {
    return [];
  }
}
