import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { Rejection } from '../recipe/recipe';
import { editScenario, textEditSchema } from '../scenario/edit';
import { labelsSchema, type SavedRecipe, scenarioOf, stepSchema } from '../scenario/files';
import type { Scenario } from '../scenario/scenario';
import type { CatalogueVersion } from '../store/catalogues';
import { type Draft, keepDraft, loadDraft } from '../store/drafts';
import { listRecipes, replaceRecipe, versionOfRecipe } from '../store/recipes';
import { InputError } from '../support/errors';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { BUILTIN, findCatalogue, graphOf } from './catalogues';
import { readPins } from './pins';
import type { Workspace } from './workspace';

/** What the editor's URL holds: a draft, a saved recipe, a sampled one, or none of them for a new one. */
export const addressSchema = z.object({
  catalogue: z.string().optional(),
  draft: z.string().optional(),
  saved: z.string().optional(),
  harm: harmIdSchema.optional(),
  recipe: z.string().optional(),
});
export type Address = z.infer<typeof addressSchema>;

export interface Opened extends Draft {
  version: CatalogueVersion;
  graph: Graph;
}

async function draftAt(
  { database }: Workspace,
  catalogue: string,
  { draft, saved, harm = 'H1', recipe }: Address,
): Promise<Draft | undefined> {
  if (draft) return loadDraft(database, draft);
  if (saved === undefined) {
    const [start = { seed: 1, steps: [] }] = readPins(recipe);
    return { recipe: { name: 'Untitled recipe', note: '', tags: [], harm, ...start } };
  }
  const found = (await listRecipes(database, catalogue)).find(({ name }) => name === saved);
  return found && { recipe: found, base: { name: saved, digest: versionOfRecipe(found) } };
}

export async function openDraft(workspace: Workspace, address: Address): Promise<Opened> {
  const version = await findCatalogue(workspace, address.catalogue ?? BUILTIN.catalogue);
  const draft = await draftAt(workspace, version.catalogue, address);
  if (!draft) throw new InputError('That recipe no longer exists.');
  return { ...draft, version, graph: await graphOf(workspace, version.id) };
}

/** A draft's scenario, or an error that says why it has none. */
export function checkedScenario({ graph, recipe }: Pick<Opened, 'graph' | 'recipe'>): Scenario {
  try {
    return scenarioOf(graph, recipe);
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

function applied(opened: Opened, edit: Edit): SavedRecipe {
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
      return { ...recipe, scenario: editScenario(opened.graph, scenario ?? checkedScenario(opened), edit) };
  }
}

/** Answers with the id of the draft after the edit. The one before stays, which is all that undo needs. */
export async function editDraft(workspace: Workspace, address: Address, edit: Edit): Promise<string> {
  const opened = await openDraft(workspace, address);
  return keepDraft(workspace.database, opened.version.catalogue, { recipe: applied(opened, edit), base: opened.base });
}

export const savingSchema = labelsSchema.extend({ isCopy: z.boolean() });

/** Only a recipe that holds is saved, and never over one that someone else has changed. Answers with its name. */
export async function saveDraft(
  workspace: Workspace,
  address: Address,
  { isCopy, ...labels }: z.infer<typeof savingSchema>,
): Promise<string> {
  const opened = await openDraft(workspace, address);
  checkedScenario(opened);
  const recipe = { ...opened.recipe, set: undefined, ...labels };
  await replaceRecipe(workspace.database, opened.version.catalogue, recipe, isCopy ? undefined : opened.base);
  return recipe.name;
}
