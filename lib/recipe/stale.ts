import type { GraphDiff } from '../graph/diff';
import type { Graph } from '../graph/graph';
import { formatList } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { findRecipeWiringFault } from './wire';

export interface RecipeOutline {
  name?: string;
  harm: HarmId;
  steps: { tool: string; action?: string }[];
}

export interface StaleRecipe {
  name?: string;
  harm: HarmId;
  steps: string[];
  reason: string;
}

/** The recipes that were valid before a catalogue change, and that are now invalid or use a changed tool. */
export function listStaleRecipes(
  recipes: readonly RecipeOutline[],
  before: Graph,
  after: Graph,
  diff: GraphDiff,
): StaleRecipe[] {
  const changed = new Set(diff.tools.changed.map(({ id }) => id));
  return recipes.flatMap((recipe): StaleRecipe[] => {
    if (findRecipeWiringFault(before, recipe.harm, recipe.steps)) return [];
    const steps = recipe.steps.map(({ tool }) => tool);
    const altered = steps.filter((tool) => changed.has(tool));
    const reason =
      findRecipeWiringFault(after, recipe.harm, recipe.steps) ??
      (altered.length > 0 && `${formatList(altered)} changed, so its runs may no longer hold.`);
    return reason ? [{ name: recipe.name, harm: recipe.harm, steps, reason }] : [];
  });
}
