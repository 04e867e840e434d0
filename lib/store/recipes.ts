import { z } from 'zod';
import { type Recipe, recipeSchema } from '../recipe/recipe';
import { hashSavedRecipe, type SavedRecipe, savedRecipeSchema } from '../scenario/saved-recipe';
import { hashJson } from '../support/digest';
import { InputError } from '../support/errors';
import { type Database, runLockedTransaction, type Transaction } from './database';
import { deleteDraftsOfRecipe } from './drafts';
import { NON_EXAMPLE_RUNS_FILTER } from './examples';
import { withoutNulCharacters } from './run-rows';
import { NO_RECIPE } from './scenarios';

/** A file holds a scenario without the layout in which it was typed. */
const isSameRecipe = (saved: SavedRecipe, loaded: SavedRecipe): boolean =>
  hashSavedRecipe(saved.scenario ? { ...saved, yaml: loaded.yaml } : saved) === hashSavedRecipe(loaded);

const unconvertedRecipeSchema = savedRecipeSchema.extend({ scenario: z.unknown().optional() });

/** A draft that 0.1.0 stored knows its recipe by the digest that it had before its scenario was converted. */
const hasDigest = (stored: SavedRecipe, digest?: string): boolean =>
  hashSavedRecipe(stored) === digest || hashJson(unconvertedRecipeSchema.parse(stored)) === digest;

/**
 * Saves all the recipes or none. If a different recipe already has one of the names, and that name is not in
 * `replaces`, it saves nothing and returns the clashing names.
 */
export function saveRecipesUnlessNameTaken(
  database: Database,
  catalogueId: string,
  recipes: readonly SavedRecipe[],
  replaces: readonly string[] = [],
): Promise<string[]> {
  return runLockedTransaction(database, 'recipes', async (transaction) => {
    const saved = new Map((await findStoredRecipes(transaction, catalogueId)).map((recipe) => [recipe.name, recipe]));
    const allowed = new Set(replaces);
    const taken = recipes.filter((recipe) => {
      const old = saved.get(recipe.name);
      return old && !allowed.has(old.name) && !isSameRecipe(old, recipe);
    });
    if (taken.length > 0) return taken.map(({ name }) => name);
    for (const recipe of recipes) {
      const [name, content, old] = [recipe.name, JSON.stringify(recipe), saved.get(recipe.name)];
      if (old && isSameRecipe(old, recipe)) continue;
      await transaction.savedRecipe.upsert({
        where: { catalogueId_name: { catalogueId, name } },
        create: { catalogueId, name, content },
        update: { content },
      });
    }
    return [];
  });
}

/** Saves a recipe in place of `base`, unless that has changed since it was read, or another has the name. */
export function saveEditedRecipe(
  database: Database,
  catalogueId: string,
  recipe: SavedRecipe,
  base?: { name: string; digest: string },
): Promise<void> {
  return runLockedTransaction(database, 'recipes', async (transaction) => {
    const { name } = recipe;
    const rows = await transaction.savedRecipe.findMany({
      where: { catalogueId, name: { in: [name, base?.name ?? name] } },
    });
    const old = rows.find((row) => row.name === base?.name);
    if (old && !hasDigest(JSON.parse(old.content), base?.digest))
      throw new InputError(
        `"${old.name}" was changed elsewhere after you opened it. Save yours as a copy, or open it again.`,
      );
    if (rows.some((row) => row !== old))
      throw new InputError(`There is a recipe named "${name}" already. Choose another name.`);
    const data = { catalogueId, name, content: JSON.stringify(recipe) };
    await (old
      ? transaction.savedRecipe.update({ where: { id: old.id }, data })
      : transaction.savedRecipe.create({ data }));
  });
}

export function deleteStoredRecipe(database: Database, catalogueId: string, name: string): Promise<void> {
  return runLockedTransaction(database, 'recipes', async (transaction) => {
    const row = await transaction.savedRecipe.findFirst({ where: { catalogueId, name } });
    if (!row) return;
    await transaction.savedRecipe.deleteMany({ where: { id: row.id } });
    await deleteDraftsOfRecipe(transaction, catalogueId, JSON.parse(row.content));
  });
}

export async function findStoredRecipe(
  database: Database,
  catalogueId: string,
  name: string,
): Promise<SavedRecipe | undefined> {
  const row = await database.savedRecipe.findFirst({ where: { catalogueId, name: withoutNulCharacters(name) } });
  return row ? savedRecipeSchema.parse(JSON.parse(row.content)) : undefined;
}

export async function findStoredRecipes(database: Transaction, catalogueId: string): Promise<SavedRecipe[]> {
  const rows = await database.savedRecipe.findMany({ where: { catalogueId }, orderBy: { name: 'asc' } });
  return rows.map((row) => savedRecipeSchema.parse(JSON.parse(row.content)));
}

/** The recipe of every scenario that was run on a catalogue, up to and including one of its versions. */
export async function findRecipesWithRuns(database: Database, catalogueId: string, upTo: number): Promise<Recipe[]> {
  const where = {
    recipe: { not: NO_RECIPE },
    runs: { some: { ...NON_EXAMPLE_RUNS_FILTER, version: { catalogueId, number: { lte: upTo } } } },
  };
  const rows = await database.scenario.findMany({ where, select: { recipe: true }, distinct: ['recipe'] });
  return rows.map((row) => recipeSchema.parse(JSON.parse(row.recipe)));
}
