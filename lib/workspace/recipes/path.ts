import type { Graph } from '../../graph/graph';
import { listFittingForms, type RecipeForm } from '../../recipe/fit';
import { type Recipe, RecipeRejection } from '../../recipe/recipe';
import { findRejectionReason } from '../../recipe/rejection';
import { type RecipeRepair, repairRecipe } from '../../recipe/repair';
import type { RecipeStepRef } from '../../recipe/steps';
import { listUnmetStepNeeds, toRecipeStepRef, type UnmetStepNeed } from '../../recipe/steps';
import { type RecipeStepSlot, suggestRecipeSteps } from '../../recipe/suggest';
import { tryWiringRecipe } from '../../recipe/wire';
import { hasOwnWords, type SavedRecipe, writeSavedRecipeFromPatterns } from '../../scenario/saved-recipe';
import type { HarmId } from '../../taxonomy/harms';
import { searchTools } from '../catalogues/search';

/** What the patterns make of a draft's path, whoever wrote its words. */
export interface RecipePathOptions {
  harm: HarmId;
  steps: RecipeStepRef[];
  /** Absent unless the path ends on a tool that can do the harm. */
  wired?: Recipe;
  unmet: UnmetStepNeed[];
  /** Why no pattern fits the path. */
  unstaged?: string;
  repair?: RecipeRepair;
  /** The factors and carriers that fit. */
  forms: Required<RecipeForm>[];
  /** Suggested steps to insert before the last one, or for the last step if the path is empty. */
  next: RecipeStepRef[];
}

const MAX_GRAPH_SUGGESTIONS = 7;

export async function loadRecipePathOptions(graph: Graph, recipe: SavedRecipe): Promise<RecipePathOptions> {
  const { harm = 'H1', steps } = recipe;
  const findFault = (path: RecipeStepRef[]): Promise<string | undefined> =>
    findRejectionReason(writeSavedRecipeFromPatterns(graph, { ...recipe, harm, steps: path }));
  const tried = tryWiringRecipe(graph, harm, steps);
  const wired = tried instanceof RecipeRejection ? undefined : tried;
  const unstaged = await findFault(steps);
  const forms = wired ? listFittingForms(graph, harm, steps) : [];
  const canRepair = unstaged && steps.length > 0 && !hasOwnWords(recipe);
  const slot = { at: Math.max(0, steps.length - 1), replaces: false };
  return {
    ...{ harm, steps, wired, unstaged, forms },
    unmet: unstaged ? listUnmetStepNeeds(graph, steps) : [],
    repair: canRepair ? await repairRecipe(graph, harm, steps, async (path) => !(await findFault(path))) : undefined,
    next: suggestRecipeSteps(graph, harm, steps, slot, MAX_GRAPH_SUGGESTIONS),
  };
}

const MAX_LISTED_SUGGESTIONS = 30;

export interface StepChoice {
  step: RecipeStepRef;
  description: string;
  /** It is on a path that a pattern fits. */
  fits: boolean;
}

/** The tools that fit the slot, and then any other that the search finds, even one that the path already has. */
export function listStepChoices(graph: Graph, recipe: SavedRecipe, slot: RecipeStepSlot, query: string): StepChoice[] {
  const tools = query.trim() ? searchTools(graph, query) : undefined;
  const among = tools?.flatMap(({ id }) => graph.profiles.get(id) ?? []);
  const fitting = suggestRecipeSteps(graph, recipe.harm ?? 'H1', recipe.steps, slot, MAX_LISTED_SUGGESTIONS, among);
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
