import { z } from 'zod';
import type { CatalogueVersion } from '../../catalog/version';
import type { Graph } from '../../graph/graph';
import { Rejection } from '../../recipe/recipe';
import { editScenario, textEditSchema } from '../../scenario/edit';
import { labelsSchema, type SavedRecipe, scenarioOf, stepSchema, versionOfRecipe } from '../../scenario/files';
import type { Scenario } from '../../scenario/scenario';
import { baseSchema, type Draft, keepDraft, loadDraft } from '../../store/drafts';
import { findRecipe, replaceRecipe } from '../../store/recipes';
import { InputError } from '../../support/errors';
import { carrierSchema, factorIdSchema } from '../../taxonomy/factors';
import { harmIdSchema } from '../../taxonomy/harms';
import { BUILTIN, findCatalogue, graphOf } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';
import { readPins } from './pins';

/** What the editor's URL holds: a draft, a saved recipe, a sampled one, or none of them for a new one. */
export const addressSchema = z.object({
  catalogue: z.string().optional(),
  draft: z.string().optional(),
  saved: z.string().optional(),
  /** With `saved`: the version of it that the page shows. */
  digest: z.string().optional(),
  harm: harmIdSchema.optional(),
  recipe: z.string().optional(),
});
export type Address = z.infer<typeof addressSchema>;

export interface Opened extends Draft {
  version: CatalogueVersion;
  graph: Graph;
  /** The library holds exactly this, now. */
  isSaved: boolean;
}

async function draftAt(
  { database }: Workspace,
  catalogue: string,
  { draft, saved, digest, harm = 'H1', recipe }: Address,
): Promise<Draft | undefined> {
  if (draft) return loadDraft(database, draft);
  if (saved === undefined) {
    const [start = { seed: 1, steps: [] }] = readPins(recipe);
    return { recipe: { name: 'Untitled recipe', note: '', tags: [], harm, ...start } };
  }
  const found = await findRecipe(database, catalogue, saved);
  if (found && digest && digest !== versionOfRecipe(found))
    throw new InputError(`"${saved}" was changed elsewhere after you opened it. Reload the page to see that.`);
  return found && { recipe: found, base: { name: saved, digest: versionOfRecipe(found) } };
}

export async function openDraft(workspace: Workspace, address: Address): Promise<Opened> {
  const version = await findCatalogue(workspace, address.catalogue ?? BUILTIN.catalogue);
  const draft = await draftAt(workspace, version.catalogue, address);
  if (!draft) throw new InputError('That recipe no longer exists.');
  const stored = draft.base && (await findRecipe(workspace.database, version.catalogue, draft.base.name));
  const isSaved = stored !== undefined && versionOfRecipe(stored) === versionOfRecipe(draft.recipe);
  return { ...draft, isSaved, version, graph: await graphOf(workspace, version.id) };
}

/** A draft's scenario, or an error that says why it has none. */
export async function checkedScenario({ graph, recipe }: Pick<Opened, 'graph' | 'recipe'>): Promise<Scenario> {
  try {
    return await scenarioOf(graph, recipe);
  } catch (cause) {
    throw cause instanceof Rejection ? new InputError(cause.message, { cause }) : cause;
  }
}

export const editSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('steps'), steps: z.array(stepSchema).max(50) }),
  z.object({ kind: z.literal('harm'), harm: harmIdSchema }),
  z.object({ kind: z.literal('factor'), factor: factorIdSchema.optional(), carrier: carrierSchema.optional() }),
  z.object({ kind: z.literal('seed'), seed: z.int() }),
  ...textEditSchema.options,
]);
export type Edit = z.infer<typeof editSchema>;

async function applied(opened: Opened, edit: Edit): Promise<SavedRecipe> {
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
      return { ...recipe, scenario: editScenario(opened.graph, scenario ?? (await checkedScenario(opened)), edit) };
  }
}

/** The ids of the drafts before and after an edit. The one before stays, which is all that undo needs. */
export interface Edited {
  from: string;
  draft: string;
}

export async function editDraft(workspace: Workspace, address: Address, edit: Edit): Promise<Edited> {
  const opened = await openDraft(workspace, address);
  const keep = (recipe: SavedRecipe): Promise<string> =>
    keepDraft(workspace.database, opened.version.catalogue, { recipe, base: opened.base });
  const draft = await keep(await applied(opened, edit));
  return { from: address.draft ?? (await keep(opened.recipe)), draft };
}

export const savingSchema = labelsSchema.extend({
  isCopy: z.boolean(),
  /** In place of the draft's own, for a draft that undo brought back from before a save. */
  base: baseSchema.optional(),
});

export interface Saving {
  /** The id of a draft that is just what was saved. */
  draft: string;
  base: z.infer<typeof baseSchema>;
  labels: z.infer<typeof labelsSchema>;
}

/** Only a recipe that holds is saved, and never over one that someone else has changed. */
export async function saveDraft(
  workspace: Workspace,
  address: Address,
  { isCopy, base: later, ...labels }: z.infer<typeof savingSchema>,
): Promise<Saving> {
  const opened = await openDraft(workspace, address);
  await checkedScenario(opened);
  const recipe = { ...opened.recipe, set: undefined, ...labels };
  const base = { name: recipe.name, digest: versionOfRecipe(recipe) };
  const draft = await keepDraft(workspace.database, opened.version.catalogue, { recipe, base });
  await replaceRecipe(
    workspace.database,
    opened.version.catalogue,
    recipe,
    isCopy ? undefined : (later ?? opened.base),
  );
  return { draft, base, labels };
}
