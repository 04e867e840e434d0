'use server';

import { z } from 'zod';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import { parseUserInput } from '@/lib/support/errors';
import {
  composeDraftScenario,
  type DraftEditResult,
  type DraftLocator,
  type DraftSaveResult,
  draftLocatorSchema,
  draftSaveOptionsSchema,
  editRecipeDraft,
  loadDraftForEditing,
  type RecipeEdit,
  recipeEditSchema,
  saveDraftToLibrary,
} from '@/lib/workspace/recipes/drafts';
import { loadStepSuggestions } from '@/lib/workspace/recipes/editor';
import { startScenarioRun } from '@/lib/workspace/recipes/explore';
import { importRecipesToLibrary, startSavedRecipesCampaign } from '@/lib/workspace/recipes/library';
import {
  handleAndRefreshPage,
  handleServerRequest,
  parseTrimmedString,
  readUploadedFile,
  type ServerActionResult,
} from '../answer';

const slotSchema = z.object({ at: z.int().min(0), replaces: z.boolean() });

export async function editRecipeDraftAction(
  locator: DraftLocator,
  edit: RecipeEdit,
): Promise<ServerActionResult<DraftEditResult>> {
  return handleServerRequest((workspace) =>
    editRecipeDraft(workspace, parseUserInput(draftLocatorSchema, locator), parseUserInput(recipeEditSchema, edit)),
  );
}

export async function suggestRecipeStepsAction(
  locator: DraftLocator,
  slot: RecipeStepSlot,
  query: string,
): Promise<ServerActionResult<Awaited<ReturnType<typeof loadStepSuggestions>>>> {
  return handleServerRequest((workspace) =>
    loadStepSuggestions(
      workspace,
      parseUserInput(draftLocatorSchema, locator),
      parseUserInput(slotSchema, slot),
      parseTrimmedString(query),
    ),
  );
}

export async function saveRecipeDraftAction(
  locator: DraftLocator,
  form: FormData,
  base?: DraftSaveResult['base'],
): Promise<ServerActionResult<DraftSaveResult>> {
  const field = (name: string): string => parseTrimmedString(form.get(name) ?? '');
  return handleServerRequest((workspace) => {
    const tags = [...new Set(field('tags').split(/\s*,\s*/))].filter(Boolean);
    const labels = {
      name: field('name'),
      note: field('note'),
      set: field('set') || undefined,
      tags,
      isCopy: form.has('copy'),
      base,
    };
    return saveDraftToLibrary(
      workspace,
      parseUserInput(draftLocatorSchema, locator),
      parseUserInput(draftSaveOptionsSchema, labels),
    );
  });
}

/**
 * Returns the names of saved recipes that would be replaced. If there are any, nothing was imported, and the user must
 * be asked.
 */
export async function importRecipesAction(
  catalogue: string,
  form: FormData,
  replaces: string[],
): Promise<ServerActionResult<string[]>> {
  return handleAndRefreshPage(async (workspace) =>
    importRecipesToLibrary(
      workspace,
      parseTrimmedString(catalogue),
      await readUploadedFile(form),
      parseUserInput(z.array(z.string()), replaces),
    ),
  );
}

/** This and `runSavedRecipesAction` return the path of the page for the run or campaign that they started. */
export async function runRecipeDraftAction(locator: DraftLocator, target: string): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const opened = await loadDraftForEditing(workspace, parseUserInput(draftLocatorSchema, locator));
    return `/runs/${await startScenarioRun(workspace, { versionId: opened.version.id, scenario: await composeDraftScenario(opened) }, parseTrimmedString(target))}`;
  });
}

export async function runSavedRecipesAction(
  catalogue: string,
  names: string[],
  target: string,
): Promise<ServerActionResult<string>> {
  return handleServerRequest(
    async (workspace) =>
      `/campaigns/${await startSavedRecipesCampaign(workspace, parseTrimmedString(catalogue), parseUserInput(z.array(z.string()), names), parseTrimmedString(target))}`,
  );
}
