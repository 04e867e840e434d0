import { z } from 'zod';
import { describeCountOverLimit } from '../../catalog/limits';
import { type FileSyntax, VersionedFileFormat } from '../../catalog/versioned';
import { type SavedRecipe, savedRecipeSchema } from '../saved-recipe';
import { type Scenario, toWrittenScenario, writtenScenarioSchema } from '../scenario';
import { version1ScenarioSchema } from '../version1/schema';

// As many as a campaign can have.
const MAX_ENTRIES = 10_000;

const createEntriesSchema = <Entry extends z.ZodType>(entry: Entry): z.ZodArray<Entry> =>
  z.array(entry).min(1).max(MAX_ENTRIES, describeCountOverLimit(MAX_ENTRIES, 'entries'));

const createRecipesSchema = <Entry extends z.ZodType>(scenario: Entry) =>
  z.object({ recipes: createEntriesSchema(savedRecipeSchema.extend({ scenario: scenario.optional() })) });

export const scenariosFileFormat = new VersionedFileFormat(
  'scenarios',
  z.object({ scenarios: createEntriesSchema(writtenScenarioSchema) }),
  2,
);
export const recipesFileFormat = new VersionedFileFormat('recipes', createRecipesSchema(writtenScenarioSchema), 2);

export const version1ScenariosFileFormat = new VersionedFileFormat(
  'scenarios',
  z.object({ scenarios: createEntriesSchema(version1ScenarioSchema) }),
);
export const version1RecipesFileFormat = new VersionedFileFormat(
  'recipes',
  createRecipesSchema(version1ScenarioSchema),
);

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
