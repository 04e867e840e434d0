import { choicesSchema } from '../../campaign/settings';
import type { SourceFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { findRejectionReason } from '../../recipe/rejection';
import { readSaved, type SavedRecipe, scenarioOf, versionOfRecipe } from '../../scenario/files';
import type { Scenario } from '../../scenario/scenario';
import { findRecipe, listRecipes, saveRecipes } from '../../store/recipes';
import { mapInSequence } from '../../support/async';
import { InputError } from '../../support/errors';
import { groupBy, unique, uniqueBy } from '../../support/lists';
import { prepareCampaign, startCampaign } from '../campaigns/campaigns';
import { findCatalogue, graphOf } from '../catalogues/catalogues';
import { readyTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';
import { checkedScenario } from './drafts';

export interface Shelved extends Omit<SavedRecipe, 'scenario'> {
  /** Why it no longer holds on the catalogue's latest version. */
  stale?: string;
}

export async function libraryOf(workspace: Workspace, { id, catalogue }: CatalogueVersion): Promise<Shelved[]> {
  const graph = await graphOf(workspace, id);
  return mapInSequence(await listRecipes(workspace.database, catalogue), async (saved) => {
    const { scenario: _, ...recipe } = saved;
    return { ...recipe, stale: await findRejectionReason(scenarioOf(graph, saved)) };
  });
}

/**
 * Saves the recipes or scenarios of a file in a catalogue. Answers with the saved recipes that it would change, but
 * for those that it `replaces`. If there is one, nothing was loaded.
 */
export async function loadRecipes(
  workspace: Workspace,
  key: string,
  file: SourceFile,
  replaces: readonly string[] = [],
): Promise<string[]> {
  const { id, catalogue } = await findCatalogue(workspace, key);
  const recipes = uniqueBy(
    (await readSaved(await graphOf(workspace, id), file)).map(({ saved }) => saved),
    versionOfRecipe,
  );
  for (const [name, { length }] of groupBy(recipes, (recipe) => recipe.name))
    if (length > 1)
      throw new InputError(`${file.name}: ${length} recipes are named "${name}". Give each its own name.`);
  return saveRecipes(workspace.database, catalogue, recipes, replaces);
}

/** As it was saved, whether or not it still holds. */
export async function findSavedRecipe(workspace: Workspace, key: string, name: string): Promise<SavedRecipe> {
  const found = await findRecipe(workspace.database, (await findCatalogue(workspace, key)).catalogue, name);
  if (!found) throw new InputError('That recipe no longer exists.');
  return found;
}

export const setsOf = async ({ database }: Workspace, { catalogue }: CatalogueVersion): Promise<string[]> =>
  unique((await listRecipes(database, catalogue)).flatMap(({ set }) => set ?? []));

/** The saved recipes that pass, as scenarios. One that is stale stops them all. */
export async function savedScenarios(
  workspace: Workspace,
  { id, catalogue }: CatalogueVersion,
  passes: (saved: SavedRecipe) => boolean,
): Promise<Scenario[]> {
  const graph = await graphOf(workspace, id);
  const recipes = (await listRecipes(workspace.database, catalogue)).filter(passes);
  if (recipes.length === 0) throw new InputError('There is no such saved recipe or set.');
  return mapInSequence(recipes, (recipe) => checkedScenario({ graph, recipe }));
}

/** Starts a run of each, as one campaign, and answers with its id. */
export async function runSaved(
  workspace: Workspace,
  key: string,
  names: readonly string[],
  targetName: string,
): Promise<string> {
  const version = await findCatalogue(workspace, key);
  const scenarios = await savedScenarios(workspace, version, ({ name }) => names.includes(name));
  if (scenarios.length < new Set(names).size) throw new InputError('One of these is no longer saved. Reload the page.');
  const [graph, targets] = [await graphOf(workspace, version.id), [await readyTarget(workspace, targetName)]];
  const prepared = await prepareCampaign(workspace, { graph, choices: choicesSchema.parse({}), targets, scenarios });
  return startCampaign(workspace, version.id, prepared);
}
