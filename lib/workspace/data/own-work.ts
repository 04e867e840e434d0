import builtinRecipes from '../../catalog/builtin/recipes.json';
import { savedRecipeSchema } from '../../scenario/files';
import type { ReadRows, Row, Table } from '../../store/archive/tables';
import { BUILTIN, RECIPES_SEEDED } from '../catalogues/catalogues';
import { EXAMPLES_SEEDED } from '../runs/examples';

/** Rows of these are there only because of rows of other tables. */
const DEPENDENT = ['Service', '_CatalogueVersionToService', 'Scenario', 'ScenarioStep', 'Event', 'RunTag'];

/** For each table that HarmFlow puts rows in by itself, how to tell them. A row of any other table is someone's work. */
function seeds(): Record<string, (row: Row) => boolean> {
  const recipes = savedRecipeSchema.array().parse(builtinRecipes);
  return {
    Catalogue: ({ id }) => id === BUILTIN.catalogue,
    CatalogueVersion: ({ isShipped }) => isShipped === true,
    SavedRecipe: ({ content }) => recipes.some((recipe) => JSON.stringify(recipe) === content),
    Setting: ({ key }) => key === RECIPES_SEEDED || key === EXAMPLES_SEEDED,
    // Someone may have written a summary for the examples' report.
    Campaign: ({ isExamples, presentation }) => isExamples === true && presentation === null,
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
