import { uniq, uniqBy } from 'es-toolkit';
import { campaignOptionsSchema } from '../../campaign/settings';
import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import { collectUnwordedRecipes } from '../../scenario/author/replace';
import { isStarterRequest } from '../../scenario/draft/starter';
import { parseRecipesOrScenariosFile } from '../../scenario/files/read';
import { checkScenarioYaml } from '../../scenario/files/text';
import {
  buildScenarioFromSavedRecipe,
  hashSavedRecipe,
  isUnfinishedRecipe,
  type SavedRecipe,
} from '../../scenario/saved-recipe';
import { listScenarioAdvice } from '../../scenario/self-check';
import { findStoredRecipes, saveRecipesUnlessNameTaken } from '../../store/recipes';
import { mapInSequence } from '../../support/async';
import { InputError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import { type CampaignRequest, prepareCampaign, startCampaign } from '../campaigns/campaigns';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import { getRunnableTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';
import { composeDraftScenario } from './drafts';
import { readRecipesWithMistakes } from './source';

export interface RecipeLibraryEntry extends Omit<SavedRecipe, 'scenario' | 'yaml'> {
  /** The first thing that keeps it from running on the catalogue's latest version. */
  mistake?: string;
  /** It was saved with that mistake in its text. Otherwise it names something that the catalogue lacks. */
  isUnfinished: boolean;
  /** Its request is still the starter. */
  isDraft: boolean;
  advice: string[];
}

async function describeSavedRecipe(graph: Graph, saved: SavedRecipe): Promise<RecipeLibraryEntry> {
  const { scenario: own, yaml, ...recipe } = saved;
  const entry = { ...recipe, isUnfinished: isUnfinishedRecipe(saved), isDraft: false, advice: [] };
  const [typed] = entry.isUnfinished ? checkScenarioYaml(graph, yaml ?? '').mistakes : [];
  if (typed) return { ...entry, mistake: `Line ${typed.line}: ${typed.message}` };
  const scenario = await buildScenarioFromSavedRecipe(graph, saved).catch(catchRecipeRejection);
  if (scenario instanceof RecipeRejection) return { ...entry, mistake: scenario.message };
  // What a pattern has just written has passed every check.
  const advice = !own && scenario.recipe ? [] : await listScenarioAdvice(graph, scenario);
  return { ...entry, isDraft: isStarterRequest(scenario.request), advice: advice.map(({ message }) => message) };
}

export async function loadRecipeLibrary(
  workspace: Workspace,
  { id, catalogue }: CatalogueVersion,
): Promise<RecipeLibraryEntry[]> {
  const graph = await loadCatalogueGraph(workspace, id);
  const recipes = await findStoredRecipes(workspace.database, catalogue);
  return mapInSequence(recipes, (saved) => describeSavedRecipe(graph, saved));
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
  { keepsMistakes = false } = {},
): Promise<string[]> {
  const { id, catalogue } = await getCatalogue(workspace, key);
  const graph = await loadCatalogueGraph(workspace, id);
  const read = keepsMistakes
    ? readRecipesWithMistakes(graph, file)
    : (await parseRecipesOrScenariosFile(graph, file)).map(({ saved }) => saved);
  return addRecipesToLibrary(workspace, catalogue, file.name, read, replaces);
}

/** The same for recipes that have been read from `source`. */
export async function addRecipesToLibrary(
  workspace: Workspace,
  catalogue: string,
  source: string,
  read: readonly SavedRecipe[],
  replaces: readonly string[],
): Promise<string[]> {
  // Typed text in a file is not checked against the scenario beside it, which is what would run.
  const recipes = uniqBy(
    read.map(({ yaml, ...saved }) => (saved.scenario || yaml === undefined ? saved : { ...saved, yaml })),
    hashSavedRecipe,
  );
  for (const [name, { length }] of groupBy(recipes, (recipe) => recipe.name))
    if (length > 1) throw new InputError(`${source}: ${length} recipes are named "${name}". Give each its own name.`);
  return saveRecipesUnlessNameTaken(workspace.database, catalogue, recipes, replaces);
}

export const loadRecipeSetNames = async ({ database }: Workspace, { catalogue }: CatalogueVersion): Promise<string[]> =>
  uniq((await findStoredRecipes(database, catalogue)).flatMap(({ set }) => set ?? []));

/** The scenarios of the saved recipes that `passes` selects. Throws if any of them is stale. */
export async function loadSavedRecipeScenarios(
  workspace: Workspace,
  { id, catalogue }: CatalogueVersion,
  passes: (saved: SavedRecipe) => boolean,
): Promise<Required<Pick<CampaignRequest, 'scenarios' | 'unworded'>>> {
  const graph = await loadCatalogueGraph(workspace, id);
  const recipes = (await findStoredRecipes(workspace.database, catalogue)).filter(passes);
  if (recipes.length === 0) throw new InputError('There is no such saved recipe or set.');
  const entries = await mapInSequence(recipes, async (saved) => ({
    saved,
    scenario: await composeDraftScenario({ graph, recipe: saved }),
  }));
  return { scenarios: entries.map(({ scenario }) => scenario), unworded: collectUnwordedRecipes(entries) };
}

/** Starts one campaign with a run of each named recipe, and returns its id. */
export async function startSavedRecipesCampaign(
  workspace: Workspace,
  key: string,
  names: readonly string[],
  targetName: string,
  withoutHazard = false,
): Promise<string> {
  const version = await getCatalogue(workspace, key);
  const { scenarios, unworded } = await loadSavedRecipeScenarios(workspace, version, ({ name }) =>
    names.includes(name),
  );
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
    unworded,
    withoutHazard,
  });
  return startCampaign(workspace, version.id, prepared);
}
