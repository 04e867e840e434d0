import { z } from 'zod';
import { MAX_RECIPE_STEPS } from '../../recipe/recipe';
import type { RecipeStepRef } from '../../recipe/wire';
import type { GeneratedScenario } from '../../scenario/scenario';

/** All that it takes to compose a sampled scenario again, in a form short enough for a URL. */
export interface PinnedRecipe {
  seed: number;
  steps: RecipeStepRef[];
}

export const MAX_PINNED_RECIPES = 8;

const stepSchema = z.union([z.string(), z.tuple([z.string(), z.string()])]);
const pinsSchema = z.array(z.tuple([z.int(), z.array(stepSchema).max(MAX_RECIPE_STEPS)])).max(MAX_PINNED_RECIPES);

export const toPinnedRecipe = ({ seed, recipe }: GeneratedScenario): PinnedRecipe => ({ seed, steps: recipe.steps });

export const serialisePinnedRecipes = (pins: readonly PinnedRecipe[]): string | undefined =>
  pins.length > 0
    ? JSON.stringify(
        pins.map(({ seed, steps }) => [seed, steps.map(({ tool, action }) => (action ? [tool, action] : tool))]),
      )
    : undefined;

/** The text comes from a URL, so anything invalid gives an empty list. */
export function parsePinnedRecipes(text = '[]'): PinnedRecipe[] {
  try {
    return pinsSchema.parse(JSON.parse(text)).map(([seed, steps]) => ({
      seed,
      steps: steps.map((step) => (typeof step === 'string' ? { tool: step } : { tool: step[0], action: step[1] })),
    }));
  } catch {
    return [];
  }
}
