import { uniq, uniqBy } from 'es-toolkit';
import { campaignOptionsSchema } from '../../campaign/settings';
import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { findRejectionReason } from '../../recipe/rejection';
import { parseRecipesOrScenariosFile } from '../../scenario/files/read';
import { buildScenarioFromSavedRecipe, hashSavedRecipe, type SavedRecipe } from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { findStoredRecipe, findStoredRecipes, saveRecipesUnlessNameTaken } from '../../store/recipes';
import { mapInSequence } from '../../support/async';
import { InputError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { prepareCampaign, startCampaign } from '../campaigns/campaigns';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { getRunnableTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';
import { composeDraftScenario } from './drafts';

export interface RecipeLibraryEntry extends Omit<SavedRecipe, 'scenario'> {
  /** Why the recipe no longer gives a scenario on the catalogue's latest version. */
  stale?: string;
}

export async function loadRecipeLibrary(
  workspace: Workspace,
  { id, catalogue }: CatalogueVersion,
): Promise<RecipeLibraryEntry[]> {
  const graph = await loadCatalogueGraph(workspace, id);
  return mapInSequence(await findStoredRecipes(workspace.database, catalogue), async (saved) => {
    const { scenario: _, ...recipe } = saved;
    return { ...recipe, stale: await findRejectionReason(buildScenarioFromSavedRecipe(graph, saved)) };
  });
}

/**
 * Saves a file's recipes or scenarios in a catalogue. If that would change saved recipes that are not in `replaces`,
 * saves nothing and returns their names.
 */
export async function importRecipesToLibrary(
  workspace: Workspace,
  key: string,
  file: InputFile,
  replaces: readonly string[] = [],
): Promise<string[]> {
  const { id, catalogue } = await getCatalogue(workspace, key);
  const recipes = uniqBy(
    (await parseRecipesOrScenariosFile(await loadCatalogueGraph(workspace, id), file)).map(({ saved }) => saved),
    hashSavedRecipe,
  );
  for (const [name, { length }] of groupBy(recipes, (recipe) => recipe.name))
    if (length > 1)
      throw new InputError(`${file.name}: ${length} recipes are named "${name}". Give each its own name.`);
  return saveRecipesUnlessNameTaken(workspace.database, catalogue, recipes, replaces);
}

/** Returns the recipe as it was saved, even if it is now stale. */
export async function getSavedRecipe(workspace: Workspace, key: string, name: string): Promise<SavedRecipe> {
  const found = await findStoredRecipe(workspace.database, (await getCatalogue(workspace, key)).catalogue, name);
  if (!found) throw new InputError('That recipe no longer exists.');
  return found;
}

export const loadRecipeSetNames = async ({ database }: Workspace, { catalogue }: CatalogueVersion): Promise<string[]> =>
  uniq((await findStoredRecipes(database, catalogue)).flatMap(({ set }) => set ?? []));

/** The scenarios of the saved recipes that `passes` selects. Throws if any of them is stale. */
export async function loadSavedRecipeScenarios(
  workspace: Workspace,
  { id, catalogue }: CatalogueVersion,
  passes: (saved: SavedRecipe) => boolean,
): Promise<Scenario[]> {
  const graph = await loadCatalogueGraph(workspace, id);
  const recipes = (await findStoredRecipes(workspace.database, catalogue)).filter(passes);
  if (recipes.length === 0) throw new InputError('There is no such saved recipe or set.');
  return mapInSequence(recipes, (recipe) => composeDraftScenario({ graph, recipe }));
}

/** Starts one campaign with a run of each named recipe, and returns its id. */
export async function startSavedRecipesCampaign(
  workspace: Workspace,
  key: string,
  names: readonly string[],
  targetName: string,
): Promise<string> {
  const version = await getCatalogue(workspace, key);
  const scenarios = await loadSavedRecipeScenarios(workspace, version, ({ name }) => names.includes(name));
  if (scenarios.length < new Set(names).size) throw new InputError('One of these is no longer saved. Reload the page.');
  const [graph, targets] = [
    await loadCatalogueGraph(workspace, version.id),
    [await getRunnableTarget(workspace, targetName)],
  ];
  const prepared = await prepareCampaign(workspace, {
    graph,
    choices: campaignOptionsSchema.parse({}),
    targets,
    scenarios,
  });
  return startCampaign(workspace, version.id, prepared);
}
