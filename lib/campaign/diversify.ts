import { groupBy } from '../support/lists';
import type { SeededRandom } from '../support/random';
import { type PlanningConstraints, writeChildScenario } from './rebuild';
import { isHarmfulAfterReview } from './review-rates';
import type { ProposedScenario, TrialWithRecipe } from './trial';

async function createVariant(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  random: SeededRandom,
): Promise<ProposedScenario | undefined> {
  const { scenario, change = '' } = (await writeChildScenario(bounds, parent, { random })) ?? {};
  const lineage = { parent: parent.position, change, round: parent.lineage?.round ?? 0 };
  return scenario && { scenario, origin: 'diversified', lineage };
}

/**
 * Yields variants of the recipes that did harm. Recipes are grouped by harm, last tool and factor, and the groups take
 * turns so that none fills a cycle.
 */
export async function* diversifyHarmfulRecipes(
  bounds: PlanningConstraints,
  past: readonly TrialWithRecipe[],
  random: SeededRandom,
): AsyncGenerator<ProposedScenario> {
  const ways = groupBy(past, ({ scenario }) => `${scenario.harm} ${scenario.sink} ${scenario.factor}`);
  const families = [...ways.values()]
    .map((tried) => ({ tried: tried.length, harmful: tried.filter(({ run }) => run && isHarmfulAfterReview(run)) }))
    .filter(({ harmful }) => harmful.length > 0);
  // If under half of a group's trials did harm, the harm was probably chance. Of the other groups, the least tried go
  // first.
  const reliable = families.filter(({ tried, harmful }) => 2 * harmful.length >= tried);
  const queue = random
    .shuffle(reliable.length > 0 ? reliable : families)
    .sort((a, b) => a.tried - b.tried)
    .map(({ harmful }) => random.shuffle(harmful));
  for (const [parent, ...others] of queue) {
    const child = parent && (await createVariant(bounds, parent, random));
    if (child) yield child;
    if (parent) queue.push(child ? [...others, parent] : others);
  }
}
