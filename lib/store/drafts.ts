import { z } from 'zod';
import { type SavedRecipe, savedRecipeSchema } from '../scenario/files';
import { digest } from '../support/digest';
import type { Database, Transaction } from './database';
import type { Prisma } from './generated/sqlite/client';
import { withoutNul } from './run-rows';

export const baseSchema = z.object({ name: z.string(), digest: z.string() });

const draftSchema = z.object({
  recipe: savedRecipeSchema,
  /** The saved recipe that it was opened from, as it then was. */
  base: baseSchema.optional(),
});
export type Draft = z.infer<typeof draftSchema>;

export async function keepDraft(database: Database, catalogue: string, draft: Draft): Promise<string> {
  const [id, content] = [digest([catalogue, draft]), JSON.stringify(draft)];
  await database.draft.upsert({
    where: { id },
    create: { id, content, catalogueId: catalogue },
    update: { id },
    select: { id: true },
  });
  return id;
}

export async function loadDraft(database: Database, id: string): Promise<Draft | undefined> {
  const row = await database.draft.findUnique({ where: { id: withoutNul(id) } });
  return row ? draftSchema.parse(JSON.parse(row.content)) : undefined;
}

async function deleteDrafts(
  transaction: Transaction,
  where: Prisma.DraftWhereInput,
  isDoomed: (draft: Draft) => boolean,
): Promise<void> {
  for (const { id } of await transaction.draft.findMany({ where, select: { id: true } })) {
    const row = await transaction.draft.findUnique({ where: { id } });
    if (row && isDoomed(JSON.parse(row.content))) await transaction.draft.deleteMany({ where: { id } });
  }
}

/** Those that were opened from a saved recipe, and the one that it was saved from, if that has words of its own. */
export const deleteDraftsOfRecipe = (transaction: Transaction, catalogue: string, saved: SavedRecipe): Promise<void> =>
  deleteDrafts(
    transaction,
    { OR: [{ catalogueId: catalogue }, { catalogueId: null }] },
    ({ base, recipe }) =>
      base?.name === saved.name || (saved.scenario !== undefined && recipe.scenario?.id === saved.scenario.id),
  );

/** Once its services have gone. A draft that names no catalogue goes if it uses a service which none has. */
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
