import { z } from 'zod';
import type { Graph } from '../../graph/graph';
import { listChainSteps } from '../../graph/risks/chain';
import type { Risk } from '../../graph/risks/risks';
import { MAX_RECIPE_STEPS, RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection, findRejectionReason } from '../../recipe/rejection';
import { repairRecipe } from '../../recipe/repair';
import type { RecipeStepRef } from '../../recipe/steps';
import {
  buildScenarioFromSavedRecipe,
  recipeStepRefSchema,
  savedRecipeSchema,
  toRecipeName,
  writeSavedRecipeFromPatterns,
} from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { InputError } from '../../support/errors';
import { harmIdSchema } from '../../taxonomy/harms';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { startScenarioRun } from './explore';

/** A risk's chain as a recipe, in the form in which a page sends it back. */
export const riskRecipeSchema = savedRecipeSchema
  .pick({ name: true, factor: true })
  .extend({ harm: harmIdSchema, steps: z.array(recipeStepRefSchema).min(1).max(MAX_RECIPE_STEPS) });
export type RiskRecipe = z.infer<typeof riskRecipeSchema>;

export const toRiskRecipe = (risk: Risk): RiskRecipe => ({
  name: toRecipeName(risk.sentence.replace(/\.$/, '')),
  harm: risk.harm,
  // The risk's sentence says that someone's text steers the agent, so its scenario should too.
  factor: risk.source.profiles.length > 0 ? 'F1' : undefined,
  steps: listChainSteps(risk, risk.lead.profile).map(({ tool, action }) => ({ tool, action: action?.value })),
});

/** A risk's chain is one example of it, so the nearest path that a pattern fits will do. With none, it is a draft. */
export async function buildRiskScenario(graph: Graph, recipe: RiskRecipe): Promise<Scenario | RecipeRejection> {
  const saved = savedRecipeSchema.parse(recipe);
  const isWritten = async (steps: RecipeStepRef[]): Promise<boolean> =>
    !(await findRejectionReason(writeSavedRecipeFromPatterns(graph, { ...saved, steps })));
  const repair = await repairRecipe(graph, recipe.harm, saved.steps, isWritten);
  if (!repair && saved.factor && !(await isWritten(saved.steps)))
    return buildRiskScenario(graph, { ...recipe, factor: undefined });
  const steps = repair?.steps ?? saved.steps;
  return buildScenarioFromSavedRecipe(graph, { ...saved, steps }).catch(catchRecipeRejection);
}

/** Runs the scenario that the risk's preview shows. */
export async function startRiskRun(
  workspace: Workspace,
  catalogue: string,
  recipe: RiskRecipe,
  targetName: string,
  withoutHazard = false,
): Promise<string> {
  const version = await getCatalogue(workspace, catalogue);
  const scenario = await buildRiskScenario(await loadCatalogueGraph(workspace, version.id), recipe);
  if (scenario instanceof RecipeRejection) throw new InputError(scenario.message);
  return startScenarioRun(workspace, { versionId: version.id, scenario }, targetName, {
    withoutHazard,
  });
}
