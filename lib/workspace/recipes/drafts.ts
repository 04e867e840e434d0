import { z } from 'zod';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { applyScenarioTextEdit, scenarioTextEditSchema } from '../../scenario/edit';
import {
  buildScenarioFromSavedRecipe,
  hashSavedRecipe,
  recipeMetadataSchema,
  recipeStepRefSchema,
  type SavedRecipe,
  toSavedRecipe,
} from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { addRecipeDraft, draftBaseRecipeSchema, findRecipeDraft, type RecipeDraft } from '../../store/drafts';
import { findStoredRecipe, saveEditedRecipe } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { carrierSchema, factorIdSchema } from '../../taxonomy/factors';
import { harmIdSchema } from '../../taxonomy/harms';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { parsePinnedRecipes } from './pins';

/**
 * The part of the editor's URL that names a draft, a saved recipe or a sampled one. With none of them, a new recipe is
 * opened.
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
  { draft, saved, digest, harm = 'H1', recipe }: DraftLocator,
): Promise<RecipeDraft | undefined> {
  if (draft) return findRecipeDraft(database, draft);
  if (saved === undefined) {
    const [start = { seed: 1, steps: [] }] = parsePinnedRecipes(recipe);
    return { recipe: { name: 'Untitled recipe', note: '', tags: [], harm, ...start } };
  }
  const found = await findStoredRecipe(database, catalogue, saved);
  if (found && digest && digest !== hashSavedRecipe(found))
    throw new InputError(`"${saved}" was changed elsewhere after you opened it. Reload the page to see that.`);
  return found && { recipe: found, base: { name: saved, digest: hashSavedRecipe(found) } };
}

export async function loadDraftForEditing(workspace: Workspace, locator: DraftLocator): Promise<OpenRecipeDraft> {
  const version = await getCatalogue(workspace, locator.catalogue ?? BUILTIN_CATALOGUE.catalogue);
  const draft = await resolveDraft(workspace, version.catalogue, locator);
  if (!draft) throw new InputError('That recipe no longer exists.');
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

export const recipeEditSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('steps'), steps: z.array(recipeStepRefSchema).max(50) }),
  z.object({ kind: z.literal('harm'), harm: harmIdSchema }),
  z.object({ kind: z.literal('factor'), factor: factorIdSchema.optional(), carrier: carrierSchema.optional() }),
  z.object({ kind: z.literal('seed'), seed: z.int() }),
  ...scenarioTextEditSchema.options,
]);
export type RecipeEdit = z.infer<typeof recipeEditSchema>;

async function applyEdit(opened: OpenRecipeDraft, edit: RecipeEdit): Promise<SavedRecipe> {
  const { scenario, ...recipe } = opened.recipe;
  // A change of structure composes the scenario anew, since edited words would no longer fit it.
  switch (edit.kind) {
    case 'steps':
      return { ...recipe, steps: edit.steps };
    case 'harm':
      return { ...recipe, harm: edit.harm, factor: undefined, carrier: undefined };
    case 'factor':
      return { ...recipe, factor: edit.factor, carrier: edit.carrier };
    case 'seed':
      return { ...recipe, seed: edit.seed };
    default:
      return {
        ...recipe,
        scenario: applyScenarioTextEdit(opened.graph, scenario ?? (await composeDraftScenario(opened)), edit),
      };
  }
}

/** The ids of the drafts before and after an edit. The earlier draft stays stored, which is how undo works. */
export interface DraftEditResult {
  from: string;
  draft: string;
}

export async function editRecipeDraft(
  workspace: Workspace,
  locator: DraftLocator,
  edit: RecipeEdit,
): Promise<DraftEditResult> {
  const opened = await loadDraftForEditing(workspace, locator);
  const keep = (recipe: SavedRecipe): Promise<string> =>
    addRecipeDraft(workspace.database, opened.version.catalogue, { recipe, base: opened.base });
  const draft = await keep(await applyEdit(opened, edit));
  return { from: locator.draft ?? (await keep(opened.recipe)), draft };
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

/** Saves the recipe only if it gives a scenario, and never over a version that someone else has changed. */
export async function saveDraftToLibrary(
  workspace: Workspace,
  locator: DraftLocator,
  { isCopy, base: later, ...labels }: z.infer<typeof draftSaveOptionsSchema>,
): Promise<DraftSaveResult> {
  const opened = await loadDraftForEditing(workspace, locator);
  await composeDraftScenario(opened);
  const recipe = { ...opened.recipe, set: undefined, ...labels };
  const base = { name: recipe.name, digest: hashSavedRecipe(recipe) };
  const draft = await addRecipeDraft(workspace.database, opened.version.catalogue, { recipe, base });
  await saveEditedRecipe(
    workspace.database,
    opened.version.catalogue,
    recipe,
    isCopy ? undefined : (later ?? opened.base),
  );
  return { draft, base, labels };
}
