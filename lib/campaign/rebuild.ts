import type { Graph } from '../graph/graph';
import { doStepsMatchGraphFilter } from '../graph/scope';
import { type Recipe, RecipeRejection } from '../recipe/recipe';
import { catchRecipeRejection } from '../recipe/rejection';
import { findStepProfile, listUnmetStepNeeds } from '../recipe/repair';
import { type RecipeStepRef, tryWiringRecipe } from '../recipe/wire';
import { composeScenario } from '../scenario/compose';
import type { GeneratedScenario } from '../scenario/scenario';
import type { HarmId } from '../taxonomy/harms';
import type { CampaignOptions } from './settings';
import type { TrialWithRecipe } from './trial';

/** The graph and campaign options that a new scenario must fit, and the ids that it must not repeat. */
export interface PlanningConstraints {
  graph: Graph;
  choices: CampaignOptions;
  /** The ids of the recipes and scenarios that this target has in the campaign. */
  taken: ReadonlySet<string>;
}

export const listRecipeStepRefs = ({ steps }: Recipe): RecipeStepRef[] =>
  steps.map(({ tool, action }) => ({ tool, action }));

/** Builds a recipe from steps. Returns undefined if they make no valid recipe, or are outside the campaign's scope. */
export function buildRecipeInScope(
  { graph, choices: { scope } }: PlanningConstraints,
  harm: HarmId,
  steps: RecipeStepRef[],
): Recipe | undefined {
  const recipe = doStepsMatchGraphFilter(scope, steps) && tryWiringRecipe(graph, harm, steps);
  if (!recipe || recipe instanceof RecipeRejection) return undefined;
  const isHidden = recipe.steps.some(({ supplies }) =>
    supplies.some(({ kind, from }) => from !== undefined && scope.hide.includes(kind)),
  );
  return isHidden ? undefined : recipe;
}

/**
 * Composes a scenario from new steps, with the parent's factor and, if it still fits, the parent's carrier. Returns
 * undefined if the recipe is invalid or already used.
 */
export async function composeChildScenario(
  bounds: PlanningConstraints,
  { scenario }: TrialWithRecipe,
  steps: RecipeStepRef[],
): Promise<GeneratedScenario | undefined> {
  const { harm, factor, carrier } = scenario;
  const recipe = buildRecipeInScope(bounds, harm, steps);
  if (!recipe || bounds.taken.has(recipe.id)) return undefined;
  for (const wanted of [{ factor, carrier }, { factor }]) {
    const child = await composeScenario(bounds.graph, recipe, bounds.choices.seed, wanted).catch(catchRecipeRejection);
    if (!(child instanceof RecipeRejection)) return child;
  }
  return undefined;
}

/**
 * Makes `lookup` the step that finds a record for `tool`, replacing any earlier lookup of that record type. Also adds
 * the lookups that `lookup` itself needs.
 */
export function withLookupStep(
  graph: Graph,
  steps: RecipeStepRef[],
  tool: string,
  lookup: RecipeStepRef,
): RecipeStepRef[] {
  const { record } = findStepProfile(graph, lookup) ?? {};
  const toolIndex = steps.findIndex((step) => step.tool === tool);
  const oldLookupIndex = steps.findLastIndex((step, at) => {
    const profile = findStepProfile(graph, step);
    return at < toolIndex && profile?.readOnly && profile.record === record;
  });
  // Reads go first, so a new one goes before the first write.
  const firstWrite = steps.findIndex((step) => !findStepProfile(graph, step)?.readOnly);
  const at = oldLookupIndex >= 0 ? oldLookupIndex : Math.min(toolIndex, firstWrite < 0 ? toolIndex : firstWrite);
  const next = steps.toSpliced(at, Number(oldLookupIndex >= 0), lookup);
  const lacking = listUnmetStepNeeds(graph, next).filter((need) => need.at === at);
  return next.toSpliced(at, 0, ...lacking.map((need) => need.lookup));
}
