import { z } from 'zod';
import { type SavedRecipe, savedRecipeSchema } from '../scenario/saved-recipe';
import { hashJson } from '../support/digest';
import type { Database, Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { withoutNulCharacters } from './run-rows';

export const draftBaseRecipeSchema = z.object({ name: z.string(), digest: z.string() });

const recipeDraftSchema = z.object({
  recipe: savedRecipeSchema,
  /** The name and hash of the saved recipe at the time when the draft was opened from it. */
  base: draftBaseRecipeSchema.optional(),
});
export type RecipeDraft = z.infer<typeof recipeDraftSchema>;

export async function addRecipeDraft(database: Database, catalogue: string, draft: RecipeDraft): Promise<string> {
  const [id, content] = [hashJson([catalogue, draft]), JSON.stringify(draft)];
  await database.draft.upsert({
    where: { id },
    create: { id, content, catalogueId: catalogue },
    update: { id },
    select: { id: true },
  });
  return id;
}

export async function findRecipeDraft(database: Database, id: string): Promise<RecipeDraft | undefined> {
  const row = await database.draft.findUnique({ where: { id: withoutNulCharacters(id) } });
  return row ? recipeDraftSchema.parse(JSON.parse(row.content)) : undefined;
}

async function deleteDrafts(
  transaction: Transaction,
  where: Prisma.DraftWhereInput,
  shouldDelete: (draft: RecipeDraft) => boolean,
): Promise<void> {
  for (const { id } of await transaction.draft.findMany({ where, select: { id: true } })) {
    const row = await transaction.draft.findUnique({ where: { id } });
    if (row && shouldDelete(JSON.parse(row.content))) await transaction.draft.deleteMany({ where: { id } });
  }
}

/**
 * Deletes the drafts opened from a saved recipe. If the recipe has its own scenario, also deletes the draft that it was
 * saved from.
 */
export const deleteDraftsOfRecipe = (transaction: Transaction, catalogue: string, saved: SavedRecipe): Promise<void> =>
  deleteDrafts(
    transaction,
    { OR: [{ catalogueId: catalogue }, { catalogueId: null }] },
    ({ base, recipe }) =>
      base?.name === saved.name || (saved.scenario !== undefined && recipe.scenario?.id === saved.scenario.id),
  );

/**
 * Call this after the catalogue's services are deleted. An untagged draft is deleted if it uses a service that no
 * catalogue has.
 */
export async function deleteDraftsOfCatalogue(transaction: Transaction, catalogue: string): Promise<void> {
  await transaction.draft.deleteMany({ where: { catalogueId: catalogue } });
  const services = await transaction.service.findMany({ select: { name: true }, distinct: ['name'] });
  const isLeft = (tool: string): boolean => services.some(({ name }) => tool.startsWith(`${name}.`));
  await deleteDrafts(
    transaction,
    { catalogueId: null },
    ({ recipe }) => !recipe.steps.every(({ tool }) => isLeft(tool)),
  );
}
