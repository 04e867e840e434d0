import { uniq } from 'es-toolkit';
import type { Recipe } from '../recipe/recipe';
import { RecipeRejection } from '../recipe/recipe';
import { toRecipeStepRef } from '../recipe/repair';
import { type RecipeSamplingBias, type RejectedRecipe, sampleRecipes } from '../recipe/sample';
import { listFittingFactorsAndCarriers } from '../scenario/compose';
import type { ComposeScenariosOptions } from '../scenario/generate';
import { createSeededRandom } from '../support/random';
import { formatList } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { computeSamplingWeight, type TargetLearning } from './learning';
import { buildRecipeInScope, listRecipeStepRefs, type PlanningConstraints, withLookupStep } from './rebuild';
import type { CampaignOptions } from './settings';
import type { TrialWithRecipe } from './trial';

export const listCampaignHarms = ({ harms }: CampaignOptions): readonly HarmId[] =>
  harms.length > 0 ? harms : HARM_IDS;

/**
 * Returns a function that picks a recipe's factor from the campaign's factors, by learned weight. With no factor filter
 * and no learning it returns undefined, and the composer picks.
 */
export function createFactorPicker(
  { graph, choices: { factors } }: PlanningConstraints,
  learning?: TargetLearning,
): ComposeScenariosOptions['wanted'] {
  if (factors.length === 0 && !learning) return undefined;
  return (recipe, seed) => {
    const fitting = uniq(listFittingFactorsAndCarriers(graph, recipe, seed).map(({ factor }) => factor));
    const allowed = fitting.filter((factor) => factors.length === 0 || factors.includes(factor));
    if (allowed.length === 0) throw new RecipeRejection(`${formatList(factors)} cannot lead to this recipe's hazard.`);
    const random = createSeededRandom('factor', recipe.id, seed);
    return { factor: random.weighted(allowed, (factor) => learning?.computeFactorWeight(recipe.harm, factor) ?? 1) };
  };
}

/** Adds the lookup steps that earlier runs showed this target to need, wherever the recipe stays valid with them. */
function withLearnedLookups(bounds: PlanningConstraints, recipe: Recipe, learning: TargetLearning): Recipe {
  return learning.lessons.reduce((current, { tool, from = '', record }) => {
    const uses = (id: string): boolean => current.steps.some((step) => step.tool === id);
    const lookup = bounds.graph.profiles.get(from)?.find((profile) => profile.record === record);
    if (!lookup || !uses(tool) || uses(from)) return current;
    const steps = withLookupStep(bounds.graph, listRecipeStepRefs(current), tool, toRecipeStepRef(lookup));
    return buildRecipeInScope(bounds, current.harm, steps) ?? current;
  }, recipe);
}

/** Multiplies the weight of a harmful tool that has already been drawn in this cycle and has not run yet. */
const ALREADY_DRAWN_WEIGHT = 0.05;

/** Yields fresh recipes, balanced over harms, and weighted toward tools and edges that did harm or were never tried. */
export function* sampleRecipesByLearnedWeights(
  bounds: PlanningConstraints,
  seed: number,
  past: readonly TrialWithRecipe[],
  learning: TargetLearning,
): Generator<Recipe | RejectedRecipe> {
  const { graph, choices } = bounds;
  const drawn = new Set<string>();
  const steering: RecipeSamplingBias = {
    covered: past.flatMap(({ recipe }) => recipe.steps.map(({ tool }) => tool)),
    sinkWeight: ({ tool }, harm) =>
      computeSamplingWeight(learning.getSinkCount(harm, tool)) *
      (drawn.has(`${harm} ${tool}`) ? ALREADY_DRAWN_WEIGHT : 1),
    keepChance(harm, steps) {
      const recipe = buildRecipeInScope(bounds, harm, steps);
      return recipe ? learning.computePathWeight(recipe) : 0;
    },
  };
  for (const recipe of sampleRecipes(graph, listCampaignHarms(choices), seed, choices.scope, steering)) {
    if ('id' in recipe) drawn.add(`${recipe.harm} ${recipe.steps.at(-1)?.tool}`);
    yield 'id' in recipe ? withLearnedLookups(bounds, recipe, learning) : recipe;
  }
}
