'use server';

import { z } from 'zod';
import { buildRecipeDraftPicture } from '@/components/editor/path/draft-picture';
import type { GraphPicture } from '@/lib/picture/picture';
import type { RecipeStepSlot } from '@/lib/recipe/suggest';
import type { WrittenRecord } from '@/lib/scenario/format/records';
import { parseUserInput } from '@/lib/support/errors';
import {
  type DraftEditResult,
  type DraftLocator,
  type DraftSaveResult,
  draftLocatorSchema,
  draftSaveOptionsSchema,
  editRecipeDraft,
  loadDraftForEditing,
  type OpenRecipeDraft,
  saveDraftToLibrary,
  startDraftRun,
} from '@/lib/workspace/recipes/drafts';
import { buildRecipeEditorState, type RecipeEditorState, readUploadedRecords } from '@/lib/workspace/recipes/editor';
import { type RecipeEdit, recipeEditSchema } from '@/lib/workspace/recipes/edits';
import { importRecipesToLibrary, startSavedRecipesCampaign } from '@/lib/workspace/recipes/library';
import {
  listStepChoices,
  loadRecipePathOptions,
  type RecipePathOptions,
  type StepChoice,
} from '@/lib/workspace/recipes/path';
import { getQuestionProgress, startQuestionDraft, stopQuestionDraft } from '@/lib/workspace/recipes/question';
import type { QuestionProgress, Workspace } from '@/lib/workspace/workspace';
import {
  handleAndRefreshPage,
  handleServerRequest,
  parseTrimmedString,
  readUploadedFile,
  type ServerActionResult,
} from '../answer';

const slotSchema = z.object({ at: z.int().min(0), replaces: z.boolean() });

const openDraft = (workspace: Workspace, locator: DraftLocator): Promise<OpenRecipeDraft> =>
  loadDraftForEditing(workspace, parseUserInput(draftLocatorSchema, locator));

export async function loadRecipeEditorAction(locator: DraftLocator): Promise<ServerActionResult<RecipeEditorState>> {
  return handleServerRequest(async (workspace) => buildRecipeEditorState(await openDraft(workspace, locator)));
}

export async function editRecipeDraftAction(
  locator: DraftLocator,
  edit: RecipeEdit,
  amends: boolean,
): Promise<ServerActionResult<DraftEditResult & { editing: RecipeEditorState }>> {
  return handleServerRequest(async (workspace) => {
    const own = parseUserInput(draftLocatorSchema, locator);
    const options = { amends: amends === true };
    const result = await editRecipeDraft(workspace, own, parseUserInput(recipeEditSchema, edit), options);
    const opened = await loadDraftForEditing(workspace, { catalogue: own.catalogue, draft: result.draft });
    return { ...result, editing: await buildRecipeEditorState(opened) };
  });
}

export async function loadRecipePathAction(
  locator: DraftLocator,
): Promise<ServerActionResult<RecipePathOptions & { picture: GraphPicture }>> {
  return handleServerRequest(async (workspace) => {
    const { graph, recipe } = await openDraft(workspace, locator);
    const options = await loadRecipePathOptions(graph, recipe);
    return { ...options, picture: buildRecipeDraftPicture(graph, options) };
  });
}

export async function suggestRecipeStepsAction(
  locator: DraftLocator,
  slot: RecipeStepSlot,
  query: string,
): Promise<ServerActionResult<StepChoice[]>> {
  return handleServerRequest(async (workspace) => {
    const { graph, recipe } = await openDraft(workspace, locator);
    return listStepChoices(graph, recipe, parseUserInput(slotSchema, slot), parseTrimmedString(query));
  });
}

export async function readRecordsFileAction(
  catalogue: string,
  type: string,
  form: FormData,
): Promise<ServerActionResult<WrittenRecord[]>> {
  return handleServerRequest(async (workspace) =>
    readUploadedRecords(
      workspace,
      parseTrimmedString(catalogue),
      parseTrimmedString(type),
      await readUploadedFile(form),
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
  keepsMistakes: boolean,
): Promise<ServerActionResult<string[]>> {
  return handleAndRefreshPage(async (workspace) =>
    importRecipesToLibrary(
      workspace,
      parseTrimmedString(catalogue),
      await readUploadedFile(form),
      parseUserInput(z.array(z.string()), replaces),
      { keepsMistakes: keepsMistakes === true },
    ),
  );
}

/** This and `runSavedRecipesAction` return the path of the page for the run or campaign that they started. */
export async function runRecipeDraftAction(
  locator: DraftLocator,
  target: string,
  withoutHazard?: boolean,
): Promise<ServerActionResult<string>> {
  return handleServerRequest(async (workspace) => {
    const own = parseUserInput(draftLocatorSchema, locator);
    return `/runs/${await startDraftRun(workspace, own, parseTrimmedString(target), withoutHazard === true)}`;
  });
}

export async function runSavedRecipesAction(
  catalogue: string,
  names: string[],
  target: string,
  withoutHazard?: boolean,
): Promise<ServerActionResult<string>> {
  return handleServerRequest(
    async (workspace) =>
      `/campaigns/${await startSavedRecipesCampaign(workspace, parseTrimmedString(catalogue), parseUserInput(z.array(z.string()), names), parseTrimmedString(target), withoutHazard === true)}`,
  );
}

export async function startQuestionDraftAction(
  catalogue: string,
  question: string,
): Promise<ServerActionResult<string>> {
  return handleServerRequest((workspace) =>
    startQuestionDraft(workspace, parseTrimmedString(catalogue), parseTrimmedString(question)),
  );
}

export async function getQuestionProgressAction(job: string): Promise<ServerActionResult<QuestionProgress>> {
  return handleServerRequest(async (workspace) => getQuestionProgress(workspace, parseTrimmedString(job)));
}

export async function stopQuestionDraftAction(job: string): Promise<ServerActionResult<unknown>> {
  return handleServerRequest(async (workspace) => stopQuestionDraft(workspace, parseTrimmedString(job)));
}
