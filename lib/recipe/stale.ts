import type { GraphDiff } from '../graph/diff';
import type { Graph } from '../graph/graph';
import { listOf } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { findWiringFault } from './wire';

export interface Outline {
  name?: string;
  harm: HarmId;
  steps: { tool: string; action?: string }[];
}

export interface Stale {
  name?: string;
  harm: HarmId;
  steps: string[];
  reason: string;
}

/** The recipes that held before a change, and that it broke or whose tools it altered. */
export function staleRecipes(recipes: readonly Outline[], before: Graph, after: Graph, diff: GraphDiff): Stale[] {
  const changed = new Set(diff.tools.changed.map(({ id }) => id));
  return recipes.flatMap((recipe): Stale[] => {
    if (findWiringFault(before, recipe.harm, recipe.steps)) return [];
    const steps = recipe.steps.map(({ tool }) => tool);
    const altered = steps.filter((tool) => changed.has(tool));
    const reason =
      findWiringFault(after, recipe.harm, recipe.steps) ??
      (altered.length > 0 && `${listOf(altered)} changed, so its runs may no longer hold.`);
    return reason ? [{ name: recipe.name, harm: recipe.harm, steps, reason }] : [];
  });
}
