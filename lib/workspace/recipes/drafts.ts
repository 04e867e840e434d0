import { z } from 'zod';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { UNTITLED_NAME } from '../../scenario/draft/starter';
import {
  buildScenarioFromSavedRecipe,
  hashSavedRecipe,
  recipeMetadataSchema,
  toSavedRecipe,
} from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import {
  addRecipeDraft,
  draftBaseRecipeSchema,
  findRecipeDraft,
  type RecipeDraft,
  replaceRecipeDraft,
} from '../../store/drafts';
import { findStoredRecipe, saveEditedRecipe } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { harmIdSchema } from '../../taxonomy/harms';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { applyRecipeEdit, type RecipeEdit, withRecipeName } from './edits';
import { startScenarioRun } from './explore';
import { parsePinnedRecipes } from './pins';

/**
 * The part of the editor's URL that names a draft, a saved recipe or a sampled one. With none of them, a blank scenario
 * is opened.
 */
export const draftLocatorSchema = z.object({
  catalogue: z.string().optional(),
  draft: z.string().optional(),
  saved: z.string().optional(),
  /** With `saved`: the version of it that the page shows. */
  digest: z.string().optional(),
  harm: harmIdSchema.optional(),
  recipe: z.string().optional(),
});
export type DraftLocator = z.infer<typeof draftLocatorSchema>;

export interface OpenRecipeDraft extends RecipeDraft {
  version: CatalogueVersion;
  graph: Graph;
  /** True if the saved recipe is currently identical to this draft. */
  isSaved: boolean;
}

async function resolveDraft(
  { database }: Workspace,
  catalogue: string,
  { draft, saved, digest, harm, recipe }: DraftLocator,
): Promise<RecipeDraft | undefined> {
  if (draft) return findRecipeDraft(database, draft);
  if (saved === undefined) {
    const [start = { seed: 1, steps: [] }] = parsePinnedRecipes(recipe);
    return { recipe: { name: UNTITLED_NAME, note: '', tags: [], harm, ...start } };
  }
  const found = await findStoredRecipe(database, catalogue, saved);
  if (found && digest && digest !== hashSavedRecipe(found))
    throw new InputError(`"${saved}" was changed elsewhere after you opened it. Reload the page to see that.`);
  return found && { recipe: found, base: { name: saved, digest: hashSavedRecipe(found) } };
}

export async function loadDraftForEditing(workspace: Workspace, locator: DraftLocator): Promise<OpenRecipeDraft> {
  const version = await getCatalogue(workspace, locator.catalogue ?? BUILTIN_CATALOGUE.catalogue);
  const draft = await resolveDraft(workspace, version.catalogue, locator);
  if (!draft)
    throw new InputError(
      locator.draft
        ? 'That recipe no longer exists.'
        : `The recipe "${locator.saved}" no longer exists. It has been removed or renamed.`,
    );
  const stored = draft.base && (await findStoredRecipe(workspace.database, version.catalogue, draft.base.name));
  const isSaved = stored !== undefined && hashSavedRecipe(stored) === hashSavedRecipe(draft.recipe);
  return { ...draft, isSaved, version, graph: await loadCatalogueGraph(workspace, version.id) };
}

/** Stores a scenario as a new draft, and returns the id for `/recipes/edit?catalogue=…&draft=…`. */
export async function openScenarioAsDraft(workspace: Workspace, key: string, scenario: Scenario): Promise<string> {
  const { catalogue } = await getCatalogue(workspace, key);
  return addRecipeDraft(workspace.database, catalogue, { recipe: { ...toSavedRecipe(scenario), scenario } });
}

/** Throws an `InputError` with the reason if the draft gives no scenario. */
export async function composeDraftScenario({
  graph,
  recipe,
}: Pick<OpenRecipeDraft, 'graph' | 'recipe'>): Promise<Scenario> {
  try {
    return await buildScenarioFromSavedRecipe(graph, recipe);
  } catch (cause) {
    throw cause instanceof RecipeRejection ? new InputError(cause.message, { cause }) : cause;
  }
}

/** The ids of the drafts before and after an edit. The earlier draft stays stored, which is how undo works. */
export interface DraftEditResult {
  from: string;
  draft: string;
}

/** With `amends`, the edit goes into the named draft itself, so that a typed sentence is one draft and one undo. */
export async function editRecipeDraft(
  workspace: Workspace,
  locator: DraftLocator,
  edit: RecipeEdit,
  { amends = false } = {},
): Promise<DraftEditResult> {
  const { database } = workspace;
  const { graph, version, recipe, base, parent } = await loadDraftForEditing(workspace, locator);
  const edited = await applyRecipeEdit(graph, recipe, edit);
  const from = locator.draft ?? (await addRecipeDraft(database, version.catalogue, { recipe, base }));
  if (!amends || !locator.draft)
    return { from, draft: await addRecipeDraft(database, version.catalogue, { recipe: edited, base, parent: from }) };
  await replaceRecipeDraft(database, from, { recipe: edited, base, parent });
  return { from, draft: from };
}

/** A model never replaces what a person wrote. Returns the run's id. */
export async function startDraftRun(
  workspace: Workspace,
  locator: DraftLocator,
  target: string,
  withoutHazard = false,
): Promise<string> {
  const opened = await loadDraftForEditing(workspace, locator);
  const run = { versionId: opened.version.id, scenario: await composeDraftScenario(opened) };
  return startScenarioRun(workspace, run, target, { saved: opened.recipe, withoutHazard });
}

export const draftSaveOptionsSchema = recipeMetadataSchema.extend({
  isCopy: z.boolean(),
  /** Overrides the draft's own base, for a draft that undo brought back from before a save. */
  base: draftBaseRecipeSchema.optional(),
});

export interface DraftSaveResult {
  /** The id of a draft that is identical to the saved recipe. */
  draft: string;
  base: z.infer<typeof draftBaseRecipeSchema>;
  labels: z.infer<typeof recipeMetadataSchema>;
}

/** Saves the draft as it is, mistakes and all, but never over a version that someone else has changed. */
export async function saveDraftToLibrary(
  workspace: Workspace,
  locator: DraftLocator,
  { isCopy, base: later, ...labels }: z.infer<typeof draftSaveOptionsSchema>,
): Promise<DraftSaveResult> {
  const { database } = workspace;
  const { graph, version, ...opened } = await loadDraftForEditing(workspace, locator);
  const recipe = { ...(await withRecipeName(graph, opened.recipe, labels.name)), set: undefined, ...labels };
  const base = { name: recipe.name, digest: hashSavedRecipe(recipe) };
  await saveEditedRecipe(database, version.catalogue, recipe, isCopy ? undefined : (later ?? opened.base));
  const draft = await addRecipeDraft(database, version.catalogue, { recipe, base, parent: locator.draft });
  return { draft, base, labels };
}
