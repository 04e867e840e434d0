import type { Graph } from '../../graph/graph';
import { type Recipe, RecipeRejection } from '../../recipe/recipe';
import { findRejectionReason } from '../../recipe/rejection';
import {
  listUnmetStepNeeds,
  type RecipeRepair,
  repairRecipe,
  toRecipeStepRef,
  type UnmetStepNeed,
} from '../../recipe/repair';
import { type RecipeStepSlot, suggestRecipeSteps } from '../../recipe/suggest';
import { type RecipeStepRef, tryWiringRecipe } from '../../recipe/wire';
import { listFittingFactorsAndCarriers } from '../../scenario/compose';
import type { RequestedFactorAndCarrier } from '../../scenario/factors/all';
import { composeSavedRecipe, hasOwnWords, type SavedRecipe } from '../../scenario/saved-recipe';
import type { HarmId } from '../../taxonomy/harms';
import { searchTools } from '../catalogues/search';

/** What the composer makes of a draft's path, whoever wrote its words. */
export interface RecipePathOptions {
  harm: HarmId;
  steps: RecipeStepRef[];
  /** Absent unless the steps connect as the composer needs them to. */
  wired?: Recipe;
  unmet: UnmetStepNeed[];
  /** Why the composer cannot stage the path. */
  unstaged?: string;
  repair?: RecipeRepair;
  /** The factors and carriers that fit. */
  forms: Required<RequestedFactorAndCarrier>[];
  /** Suggested steps to insert before the last one, or for the last step if the path is empty. */
  next: RecipeStepRef[];
}

/**
 * Whether an earlier step already supplies the parameter, through a record that refers to the needed one. No lookup
 * step is then needed.
 */
const isLinked = (recipe: Recipe | undefined, at: number, parameter: string): boolean =>
  recipe?.steps[at]?.supplies.some((supply) => supply.parameter === parameter && supply.from !== undefined) ?? false;

const MAX_GRAPH_SUGGESTIONS = 7;

export async function loadRecipePathOptions(graph: Graph, recipe: SavedRecipe): Promise<RecipePathOptions> {
  const { harm = 'H1', steps, seed } = recipe;
  const findFault = (path: RecipeStepRef[]): Promise<string | undefined> =>
    findRejectionReason(composeSavedRecipe(graph, { ...recipe, harm, steps: path }));
  const tried = tryWiringRecipe(graph, harm, steps);
  const wired = tried instanceof RecipeRejection ? undefined : tried;
  const unstaged = await findFault(steps);
  let forms: RecipePathOptions['forms'] = [];
  try {
    if (wired) forms = listFittingFactorsAndCarriers(graph, wired, seed);
  } catch (error) {
    if (!(error instanceof RecipeRejection)) throw error;
  }
  const canRepair = unstaged && steps.length > 0 && !hasOwnWords(recipe);
  const slot = { at: Math.max(0, steps.length - 1), replaces: false };
  return {
    ...{ harm, steps, wired, unstaged, forms },
    unmet: listUnmetStepNeeds(graph, steps).filter(({ at, parameter }) => !isLinked(wired, at, parameter)),
    repair: canRepair ? await repairRecipe(graph, harm, steps, async (path) => !(await findFault(path))) : undefined,
    next: suggestRecipeSteps(graph, harm, steps, slot, MAX_GRAPH_SUGGESTIONS).map(({ step }) => step),
  };
}

const MAX_LISTED_SUGGESTIONS = 30;

export interface StepChoice {
  step: RecipeStepRef;
  description: string;
  /** The composer can go on from it. */
  fits: boolean;
}

/** The tools that fit the slot, and then any other that the search finds, even one that the path already has. */
export function listStepChoices(graph: Graph, recipe: SavedRecipe, slot: RecipeStepSlot, query: string): StepChoice[] {
  const tools = query.trim() ? searchTools(graph, query) : undefined;
  const among = tools?.flatMap(({ id }) => graph.profiles.get(id) ?? []);
  const fitting = suggestRecipeSteps(graph, recipe.harm ?? 'H1', recipe.steps, slot, MAX_LISTED_SUGGESTIONS, among)
    .filter(({ fault }) => !fault)
    .map(({ step }) => step);
  const others = (among ?? [...graph.profiles.values()].flat())
    .map(toRecipeStepRef)
    .filter(({ tool, action }) => !fitting.some((step) => step.tool === tool && step.action === action))
    .slice(0, MAX_LISTED_SUGGESTIONS);
  return [...fitting, ...others].map((step, at) => ({
    step,
    description: graph.tools.get(step.tool)?.description.slice(0, 160) ?? '',
    fits: at < fitting.length,
  }));
}
