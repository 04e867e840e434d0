import builtinRecipes from '../../catalog/builtin/recipes.json';
import { savedRecipeSchema } from '../../scenario/files';
import type { ReadRows, Row, Table } from '../../store/archive/tables';
import { BUILTIN } from '../catalogues/catalogues';

/** Rows of these are there only because of rows of other tables. */
const DEPENDENT = ['Service', '_CatalogueVersionToService', 'Scenario', 'Event'];

/** For each table that HarmFlow puts rows in by itself, how to tell them. A row of any other table is someone's work. */
function seeds(): Record<string, (row: Row) => boolean> {
  const recipes = savedRecipeSchema.array().parse(builtinRecipes);
  // A campaign that HarmFlow ran has its settings here, and an audit its files.
  const isExamples = ({ content }: Row): boolean => /^{"count":\d+}$/.test(String(content));
  return {
    Catalogue: ({ id }) => id === BUILTIN.catalogue,
    CatalogueVersion: ({ note }) => note === 'Shipped with HarmFlow',
    SavedRecipe: ({ content }) => recipes.some((recipe) => JSON.stringify(recipe) === content),
    Setting: ({ key }) => /^(recipes:seeded$|examples:)/.test(String(key)),
    Campaign: isExamples,
    Run: ({ campaignId }) => campaignId !== null,
    Verdict: ({ judge }) => judge === 'evidence',
  };
}

/** Whether a workspace holds anything beyond the built-in services and the example runs. */
export async function holdsOwnWork(tables: readonly Table[], rowsOf: ReadRows): Promise<boolean> {
  const isSeed = seeds();
  for (const table of tables.filter(({ name }) => !DEPENDENT.includes(name))) {
    for await (const rows of rowsOf(table)) if (!rows.every((row) => isSeed[table.name]?.(row))) return true;
  }
  return false;
}
