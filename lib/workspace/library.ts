import { faultOf } from '../recipe/repair';
import { type SavedRecipe, scenarioOf } from '../scenario/files';
import type { CatalogueVersion } from '../store/catalogues';
import { listRecipes } from '../store/recipes';
import { createCampaign } from '../store/runs';
import { InputError } from '../support/errors';
import { findCatalogue, graphOf } from './catalogues';
import { checkedScenario } from './drafts';
import { launchScenario } from './explore';
import { readyTarget } from './isolation';
import { rolesFor } from './roles';
import type { Workspace } from './workspace';

export interface Shelved extends Omit<SavedRecipe, 'scenario'> {
  /** Why it no longer holds on the catalogue's latest version. */
  stale?: string;
}

export async function libraryOf(workspace: Workspace, { id, catalogue }: CatalogueVersion): Promise<Shelved[]> {
  const graph = await graphOf(workspace, id);
  return (await listRecipes(workspace.database, catalogue)).map((saved) => {
    const { scenario: _, ...recipe } = saved;
    return { ...recipe, stale: faultOf(() => scenarioOf(graph, saved)) };
  });
}

/** Starts a run of each, as one campaign, and answers with its id. One stale recipe stops them all. */
export async function runSaved(
  workspace: Workspace,
  key: string,
  names: readonly string[],
  targetName: string,
): Promise<string> {
  const { id: versionId, catalogue } = await findCatalogue(workspace, key);
  const [graph, saved] = [await graphOf(workspace, versionId), await listRecipes(workspace.database, catalogue)];
  const scenarios = names.map((name) => {
    const recipe = saved.find((each) => each.name === name);
    if (!recipe) throw new InputError(`"${name}" is no longer saved. Reload the page.`);
    return checkedScenario({ graph, recipe });
  });
  if (scenarios.length === 0) throw new InputError('There is no recipe to run.');
  // Whatever would refuse the runs does so before there is a campaign to leave empty.
  await rolesFor(workspace, await readyTarget(workspace, targetName));
  const campaignId = await createCampaign(workspace.database, versionId, { recipes: [...names] });
  for (const scenario of scenarios) await launchScenario(workspace, { versionId, scenario, campaignId }, targetName);
  return campaignId;
}
