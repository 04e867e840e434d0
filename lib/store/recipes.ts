import { type Recipe, recipeSchema } from '../recipe/recipe';
import { type SavedRecipe, savedRecipeSchema } from '../scenario/files';
import type { Database } from './database';

/** All or none. A recipe takes the place of any of the same name. */
export function saveRecipes(database: Database, catalogueId: string, recipes: readonly SavedRecipe[]): Promise<void> {
  return database.$transaction(async (transaction) => {
    for (const recipe of recipes) {
      const [name, content] = [recipe.name, JSON.stringify(recipe)];
      await transaction.savedRecipe.upsert({
        where: { catalogueId_name: { catalogueId, name } },
        create: { catalogueId, name, content },
        update: { content },
      });
    }
  });
}

export async function deleteRecipe(database: Database, catalogueId: string, name: string): Promise<void> {
  await database.savedRecipe.deleteMany({ where: { catalogueId, name } });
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
