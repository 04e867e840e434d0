import { z } from 'zod';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { withTypedScenarios, wrapUnfinishedScenario } from '../../scenario/edits/yaml';
import { writeRecipesFile, writeScenariosFile } from '../../scenario/files/formats';
import { isUnfinishedRecipe, type SavedRecipe, toSavedRecipe } from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { findStoredRecipes } from '../../store/recipes';
import { hashJson } from '../../support/digest';
import { InputError } from '../../support/errors';
import { getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { type DraftLocator, loadDraftForEditing } from './drafts';
import { getRecipeListing, type ScenarioLocator } from './explore';
import { findNamedScenario } from './source';

/** A scenario file holds whole scenarios. A recipes file also holds each one's note, tags and set. */
export const exportKindSchema = z.enum(['scenario', 'recipe']);
export type ExportKind = z.infer<typeof exportKindSchema>;

export interface ExportedFile {
  name: string;
  text: string;
}

/** A single recipe's file is named after it, in letters that any header and file system takes. */
function toExportedFile(
  kind: ExportKind,
  text: string,
  [first, second]: readonly { name: string }[] = [],
): ExportedFile {
  const words = second ? undefined : first?.name.toLowerCase().match(/[a-z0-9]+/g);
  return { name: `${words?.join('-').slice(0, 60) ?? `${kind}-${hashJson(text)}`}.yaml`, text };
}

/** If one of the recipes has no scenario, they all go into a recipes file, so that none is left out. */
async function writeExport(graph: Graph, recipes: readonly SavedRecipe[], kind: ExportKind): Promise<ExportedFile> {
  const writeRecipes = (): ExportedFile => {
    const saved = recipes.map((recipe) => (recipe.scenario ? { ...recipe, yaml: undefined } : recipe));
    return toExportedFile('recipe', writeRecipesFile(saved, 'yaml'), recipes);
  };
  if (kind === 'recipe') return writeRecipes();
  const scenarios: Scenario[] = [];
  for (const recipe of recipes) {
    if (isUnfinishedRecipe(recipe))
      return recipes.length > 1
        ? writeRecipes()
        : toExportedFile(kind, wrapUnfinishedScenario(recipe.yaml ?? ''), recipes);
    const scenario = await findNamedScenario(graph, recipe);
    if (scenario instanceof RecipeRejection) return writeRecipes();
    scenarios.push(scenario);
  }
  const typed = recipes.map(({ yaml }) => yaml);
  return toExportedFile(kind, withTypedScenarios(writeScenariosFile(scenarios, 'yaml'), typed), recipes);
}

export interface SavedRecipeSelection {
  catalogue: string;
  /** With no names, all that have the set and the tag. */
  names: readonly string[];
  set?: string;
  tag?: string;
}

export async function exportSavedRecipes(
  workspace: Workspace,
  { catalogue, names, set, tag }: SavedRecipeSelection,
  kind: ExportKind,
): Promise<ExportedFile> {
  const version = await getCatalogue(workspace, catalogue);
  const recipes = (await findStoredRecipes(workspace.database, version.catalogue)).filter((recipe) =>
    names.length > 0
      ? names.includes(recipe.name)
      : (!set || recipe.set === set) && (!tag || recipe.tags.includes(tag)),
  );
  if (recipes.length < Math.max(1, new Set(names).size)) throw new InputError('That recipe no longer exists.');
  return writeExport(await loadCatalogueGraph(workspace, version.id), recipes, kind);
}

export async function exportDraft(
  workspace: Workspace,
  locator: DraftLocator,
  kind: ExportKind,
): Promise<ExportedFile> {
  const { graph, recipe } = await loadDraftForEditing(workspace, locator);
  return writeExport(graph, [recipe], kind);
}

export async function exportSampledScenario(
  workspace: Workspace,
  locator: ScenarioLocator,
  kind: ExportKind,
): Promise<ExportedFile> {
  const { scenario } = await getRecipeListing(workspace, locator);
  return toExportedFile(
    kind,
    kind === 'recipe' ? writeRecipesFile([toSavedRecipe(scenario)], 'yaml') : writeScenariosFile([scenario], 'yaml'),
  );
}
