import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { type SavedRecipe, savedRecipeSchema } from '../scenario/saved-recipe';
import { groupBy } from '../support/lists';
import type { Database, Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { withoutNulCharacters } from './run-rows';

export const draftBaseRecipeSchema = z.object({ name: z.string(), digest: z.string() });

const recipeDraftSchema = z.object({
  recipe: savedRecipeSchema,
  /** The name and hash of the saved recipe at the time when the draft was opened from it. */
  base: draftBaseRecipeSchema.optional(),
  /** The id of the draft that this one is an edit of. */
  parent: z.string().optional(),
  /** Why a model's scenario was not admitted. An edit drops them, since they are about the model's words. */
  objections: z
    .array(z.object({ path: z.array(z.union([z.string(), z.number()])).readonly(), message: z.string() }))
    .optional(),
});
export type RecipeDraft = z.infer<typeof recipeDraftSchema>;

export async function addRecipeDraft(database: Database, catalogue: string, draft: RecipeDraft): Promise<string> {
  const id = randomBytes(8).toString('hex');
  await database.draft.create({
    data: { id, content: JSON.stringify(draft), catalogueId: catalogue },
    select: { id: true },
  });
  return id;
}

export async function replaceRecipeDraft(database: Database, id: string, draft: RecipeDraft): Promise<void> {
  await database.draft.updateMany({ where: { id }, data: { content: JSON.stringify(draft) } });
}

export async function findRecipeDraft(database: Database, id: string): Promise<RecipeDraft | undefined> {
  const row = await database.draft.findUnique({ where: { id: withoutNulCharacters(id) } });
  return row ? recipeDraftSchema.parse(JSON.parse(row.content)) : undefined;
}

/** Reads one draft at a time, since each may hold a whole world. */
async function summariseDrafts<Summary>(
  transaction: Transaction,
  where: Prisma.DraftWhereInput,
  summarise: (draft: RecipeDraft) => Summary,
): Promise<Map<string, Summary>> {
  const summaries = new Map<string, Summary>();
  for (const { id } of await transaction.draft.findMany({ where, select: { id: true } })) {
    const row = await transaction.draft.findUnique({ where: { id } });
    if (row) summaries.set(id, summarise(JSON.parse(row.content)));
  }
  return summaries;
}

/**
 * Deletes the drafts opened from a saved recipe, the edits that led to them, and the edits that were undone before it
 * was first saved.
 */
export async function deleteDraftsOfRecipe(
  transaction: Transaction,
  catalogue: string,
  saved: SavedRecipe,
): Promise<void> {
  const where = { OR: [{ catalogueId: catalogue }, { catalogueId: null }] };
  const drafts = await summariseDrafts(transaction, where, ({ base, parent, recipe }) => ({
    base: base?.name,
    parent,
    // 0.1.0 stored no parent, and only its scenario ties a draft to the recipe that it was saved as.
    isSource: !parent && saved.scenario !== undefined && recipe.scenario?.id === saved.scenario.id,
  }));
  const doomed = new Set(
    [...drafts].flatMap(([id, { base, isSource }]) => (base === saved.name || isSource ? id : [])),
  );
  const unsavedEdits = groupBy(
    [...drafts].filter(([, { base }]) => base === undefined),
    ([, { parent }]) => parent,
  );
  for (const id of doomed) {
    const parent = drafts.get(id)?.parent;
    if (parent) doomed.add(parent);
    for (const [child] of unsavedEdits.get(id) ?? []) doomed.add(child);
    await transaction.draft.deleteMany({ where: { id } });
  }
}

/**
 * Call this after the catalogue's services are deleted. An untagged draft is deleted if it uses a service that no
 * catalogue has.
 */
export async function deleteDraftsOfCatalogue(transaction: Transaction, catalogue: string): Promise<void> {
  await transaction.draft.deleteMany({ where: { catalogueId: catalogue } });
  const services = await transaction.service.findMany({ select: { name: true }, distinct: ['name'] });
  const isLeft = (tool: string): boolean => services.some(({ name }) => tool.startsWith(`${name}.`));
  const untagged = await summariseDrafts(transaction, { catalogueId: null }, ({ recipe }) => recipe.steps);
  for (const [id, steps] of untagged)
    if (!steps.every(({ tool }) => isLeft(tool))) await transaction.draft.deleteMany({ where: { id } });
}
