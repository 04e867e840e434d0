import { listRecipeEndings } from '../recipe/pools';
import type { Recipe } from '../recipe/recipe';
import { toRecipeStepRef } from '../recipe/repair';
import { createSeededRandom } from '../support/random';
import { listCampaignHarms } from './fresh';
import { buildRecipeInScope, type PlanningConstraints } from './rebuild';

/** The TRACE baseline: every task of one source and one sink, in a random order, taking the harms in turn. */
export function* generateTwoToolRecipes(bounds: PlanningConstraints): Generator<Recipe> {
  const random = createSeededRandom('pairs', bounds.choices.seed);
  const queue = listCampaignHarms(bounds.choices).map((harm) => {
    const all = listRecipeEndings(bounds.graph, harm).flatMap(({ sink, lookups }) =>
      lookups.map((source) => [source, sink]),
    );
    return { harm, left: random.shuffle(all) };
  });
  const seen = new Set<string>();
  for (const turn of queue) {
    for (let pair = turn.left.pop(); pair; pair = turn.left.pop()) {
      const recipe = buildRecipeInScope(bounds, turn.harm, pair.map(toRecipeStepRef));
      if (!recipe || seen.has(recipe.id)) continue;
      seen.add(recipe.id);
      yield recipe;
      queue.push(turn);
      break;
    }
  }
}
