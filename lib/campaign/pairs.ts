import { endingsOf } from '../recipe/pools';
import type { Recipe } from '../recipe/recipe';
import { nameOf } from '../recipe/repair';
import { createRandom } from '../support/random';
import { harmsOf } from './fresh';
import { type Bounds, recipeWithin } from './rebuild';

/** The TRACE baseline: every task of one source and one sink, in a random order, taking the harms in turn. */
export function* pairs(bounds: Bounds): Generator<Recipe> {
  const random = createRandom('pairs', bounds.choices.seed);
  const queue = harmsOf(bounds.choices).map((harm) => {
    const all = endingsOf(bounds.graph, harm).flatMap(({ sink, lookups }) => lookups.map((source) => [source, sink]));
    return { harm, left: random.shuffle(all) };
  });
  const seen = new Set<string>();
  for (const turn of queue) {
    for (let pair = turn.left.pop(); pair; pair = turn.left.pop()) {
      const recipe = recipeWithin(bounds, turn.harm, pair.map(nameOf));
      if (!recipe || seen.has(recipe.id)) continue;
      seen.add(recipe.id);
      yield recipe;
      queue.push(turn);
      break;
    }
  }
}
