import builtinRecipes from '../../catalog/builtin/recipes.json';
import { savedRecipeSchema } from '../../scenario/saved-recipe';
import type { ArchiveRow, ArchiveTable, TableRowReader } from '../../store/archive/tables';
import { BUILTIN_CATALOGUE, RECIPES_SEEDED_SETTING_KEY } from '../catalogues/catalogues';

/** Release 0.1.0 stored example runs at its first start, and then this setting. */
const EXAMPLES_SEEDED_SETTING_KEY = 'examples:seeded';

/** Rows of these are there only because of rows of other tables. */
const DEPENDENT_TABLES = ['Service', '_CatalogueVersionToService', 'Scenario', 'ScenarioStep', 'Event', 'RunTag'];

/** For each table that HarmFlow seeds, a test for its seeded rows. Any row of another table is user data. */
function createSeedRowTests(): Record<string, (row: ArchiveRow) => boolean> {
  const recipes = savedRecipeSchema.array().parse(builtinRecipes);
  return {
    Catalogue: ({ id }) => id === BUILTIN_CATALOGUE.catalogue,
    CatalogueVersion: ({ isShipped }) => isShipped === true,
    SavedRecipe: ({ content }) => recipes.some((recipe) => JSON.stringify(recipe) === content),
    Setting: ({ key }) => key === RECIPES_SEEDED_SETTING_KEY || key === EXAMPLES_SEEDED_SETTING_KEY,
    // Someone may have written a summary for the examples' report.
    Campaign: ({ isExamples, presentation }) => isExamples === true && presentation === null,
    Run: ({ campaignId }) => campaignId !== null,
    Verdict: ({ judge }) => judge === 'evidence',
  };
}

/** Whether a workspace holds anything beyond what a first start leaves. */
export async function hasUserData(tables: readonly ArchiveTable[], readRows: TableRowReader): Promise<boolean> {
  const isSeed = createSeedRowTests();
  for (const table of tables.filter(({ name }) => !DEPENDENT_TABLES.includes(name))) {
    for await (const rows of readRows(table)) if (!rows.every((row) => isSeed[table.name]?.(row))) return true;
  }
  return false;
}
