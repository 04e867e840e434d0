import { z } from 'zod';
import { type Recipe, recipeSchema } from '../recipe/recipe';
import { factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import type { Database } from './database';

export const savedRecipeSchema = z.object({
  name: z.string(),
  note: z.string(),
  harm: harmIdSchema,
  factor: factorIdSchema.optional(),
  seed: z.number(),
  steps: z.array(z.object({ tool: z.string(), action: z.string().optional() })),
});
export type SavedRecipe = z.infer<typeof savedRecipeSchema>;

export async function saveRecipe(database: Database, catalogueId: string, recipe: SavedRecipe): Promise<void> {
  const [name, content] = [recipe.name, JSON.stringify(recipe)];
  await database.savedRecipe.upsert({
    where: { catalogueId_name: { catalogueId, name } },
    create: { catalogueId, name, content },
    update: { content },
  });
}

export async function listRecipes(database: Database, catalogueId: string): Promise<SavedRecipe[]> {
  const rows = await database.savedRecipe.findMany({ where: { catalogueId }, orderBy: { name: 'asc' } });
  return rows.map((row) => savedRecipeSchema.parse(JSON.parse(row.content)));
}

/** The recipe of every scenario that was run on a catalogue, up to and including one of its versions. */
export async function recipesRun(database: Database, catalogueId: string, upTo: number): Promise<Recipe[]> {
  const where = { runs: { some: { version: { catalogueId, number: { lte: upTo } } } } };
  const rows = await database.scenario.findMany({ where, select: { recipe: true }, distinct: ['recipe'] });
  return rows.map((row) => recipeSchema.parse(JSON.parse(row.recipe)));
}
