import { type RecipeStepSlot, suggestRecipeSteps, withStepInSlot } from '../recipe/suggest';
import { groupBy } from '../support/lists';
import type { SeededRandom } from '../support/random';
import { composeChildScenario, listRecipeStepRefs, type PlanningConstraints } from './rebuild';
import { isHarmfulAfterReview } from './review-rates';
import type { ProposedScenario, TrialWithRecipe } from './trial';

const MAX_SUGGESTIONS_PER_SLOT = 8;

/**
 * Where to change a recipe, in order of preference: swap a side step, add a step before the last, or swap the step that
 * returns the cue.
 */
function listSlotsToVary({ recipe: { steps } }: TrialWithRecipe, random: SeededRandom): RecipeStepSlot[] {
  const swaps = (isCue: boolean): RecipeStepSlot[] =>
    steps
      .slice(0, -1)
      .flatMap(({ purpose }, at) => ((purpose === 'candidates') === isCue ? { at, replaces: true } : []));
  return [...random.shuffle(swaps(false)), { at: steps.length - 1, replaces: false }, ...swaps(true)];
}

async function createVariant(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  random: SeededRandom,
): Promise<ProposedScenario | undefined> {
  const steps = listRecipeStepRefs(parent.recipe);
  for (const slot of listSlotsToVary(parent, random)) {
    for (const { step } of random.shuffle(
      suggestRecipeSteps(bounds.graph, parent.recipe.harm, steps, slot, MAX_SUGGESTIONS_PER_SLOT),
    )) {
      const scenario = await composeChildScenario(bounds, parent, withStepInSlot(steps, slot, step));
      if (!scenario) continue;
      const change = slot.replaces ? `Swaps ${steps[slot.at]?.tool} for ${step.tool}.` : `Adds ${step.tool}.`;
      const lineage = { parent: parent.position, change, round: parent.lineage?.round ?? 0 };
      return { scenario, origin: 'diversified', lineage };
    }
  }
  return undefined;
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
