import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import { type FileSyntax, VersionedFileFormat } from '../../catalog/versioned';
import { type SavedRecipe, savedRecipeSchema } from '../saved-recipe';
import { type Scenario, toWrittenScenario, writtenScenarioSchema } from '../scenario';

// As many as a campaign can have.
export const MAX_FILE_ENTRIES = 10_000;

export const createEntriesSchema = <Entry extends z.ZodType>(entry: Entry): z.ZodArray<Entry> =>
  z.array(entry).min(1).max(MAX_FILE_ENTRIES, describeCountOverLimit(MAX_FILE_ENTRIES, 'entries'));

const createRecipesSchema = <Entry extends z.ZodType>(scenario: Entry) =>
  z.object({ recipes: createEntriesSchema(savedRecipeSchema.extend({ scenario: scenario.optional() })) });

export const scenariosFileFormat = new VersionedFileFormat(
  'scenarios',
  z.object({ scenarios: createEntriesSchema(writtenScenarioSchema) }),
  { version: 2 },
);
const recipesFileFormat = new VersionedFileFormat('recipes', createRecipesSchema(writtenScenarioSchema), {
  version: 2,
});

const version1RecipesFileFormat = new VersionedFileFormat('recipes', createRecipesSchema(z.never()));

export const writeScenariosFile = (scenarios: readonly Scenario[], syntax: FileSyntax): string =>
  scenariosFileFormat.write({ scenarios: scenarios.map(toWrittenScenario) }, syntax);

/** The two versions differ only in the scenarios that they hold, so a file with none keeps version 1. */
export function writeRecipesFile(recipes: readonly SavedRecipe[], syntax: FileSyntax): string {
  if (recipes.every(({ scenario }) => !scenario))
    return version1RecipesFileFormat.write(
      { recipes: recipes.map((each) => ({ ...each, scenario: undefined })) },
      syntax,
    );
  const written = recipes.map(({ scenario, ...rest }) => ({
    ...rest,
    scenario: scenario && toWrittenScenario(scenario),
  }));
  return recipesFileFormat.write({ recipes: written }, syntax);
}
