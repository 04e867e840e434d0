import { z } from 'zod';
import { parseJsonOrYaml } from '../catalog/document';
import type { InputFile } from '../catalog/import';
import { describeCountOverLimit } from '../catalog/limits';
import { VersionedFileFormat } from '../catalog/versioned';
import type { Graph } from '../graph/graph';
import { RecipeRejection } from '../recipe/recipe';
import { buildRecipeFromSteps } from '../recipe/wire';
import { mapInSequence } from '../support/async';
import { hashJson } from '../support/digest';
import { InputError } from '../support/errors';
import { isJsonObject } from '../support/json';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { composeScenario } from './compose';
import { type Scenario, scenarioSchema, withScenarioId } from './scenario';
import { selfCheckScenario } from './self-check';

export const recipeStepRefSchema = z.strictObject({ tool: z.string(), action: z.string().optional() });

const createLabelSchema = (what: string, maxLength: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `${what} cannot be empty.`)
    .max(maxLength, `${what} has at most ${maxLength} characters.`)
    .regex(/^\P{Cc}*$/u, `${what} is one line of text.`);

/** The fields by which a person finds a saved recipe. */
export const recipeMetadataSchema = z.strictObject({
  name: createLabelSchema('A name', 200),
  note: z.string().max(2000, 'A note has at most 2,000 characters.').default(''),
  tags: z.array(createLabelSchema('A tag', 40)).max(20, 'A recipe has at most 20 tags.').default([]),
  set: createLabelSchema("A set's name", 80).optional(),
});

/** All that is needed to compose a scenario again. */
const writtenRecipeSchema = recipeMetadataSchema.extend({
  harm: harmIdSchema,
  factor: factorIdSchema.optional(),
  carrier: carrierSchema.optional(),
  seed: z.int().default(1),
  steps: z.array(recipeStepRefSchema),
});

/** A saved recipe includes its scenario if that was reworded or came from a scenarios file. */
export const savedRecipeSchema = writtenRecipeSchema.extend({ scenario: scenarioSchema.optional() });
export type SavedRecipe = z.infer<typeof savedRecipeSchema>;

// As many as a campaign can have.
const MAX_ENTRIES = 10_000;
// Each scenario is checked by running its plans in its world, five times over.
const MAX_PLAN_CALLS = 100;
const MAX_WORLD_RECORDS = 10_000;

const createEntriesSchema = <Entry extends z.ZodType>(entry: Entry): z.ZodArray<Entry> =>
  z.array(entry).min(1).max(MAX_ENTRIES, describeCountOverLimit(MAX_ENTRIES, 'entries'));

const writtenScenarioSchema = scenarioSchema
  .refine(
    ({ plans }) => Object.values(plans).every(({ calls }) => calls.length <= MAX_PLAN_CALLS),
    `a plan has ${describeCountOverLimit(MAX_PLAN_CALLS, 'calls')}`,
  )
  .refine(
    ({ world }) => world.records.length <= MAX_WORLD_RECORDS,
    `its world has ${describeCountOverLimit(MAX_WORLD_RECORDS, 'records')}`,
  );

/** If an entry has a scenario, that is what runs, so an edit to the entry's recipe fields would be silently ignored. */
const fitsScenario = ({ harm, steps, seed, factor, carrier, scenario }: SavedRecipe): boolean =>
  !scenario ||
  (harm === scenario.recipe.harm &&
    seed === scenario.seed &&
    (!factor || factor === scenario.factor.id) &&
    (!carrier || carrier === scenario.factor.carrier) &&
    steps.length === scenario.recipe.steps.length &&
    scenario.recipe.steps.every(
      ({ tool, action }, at) => steps[at]?.tool === tool && (steps[at].action ?? action) === action,
    ));

const wholeRecipeSchema = writtenRecipeSchema
  .extend({ scenario: writtenScenarioSchema.optional() })
  .refine(
    fitsScenario,
    'its harm, steps, factor, carrier or seed is not that of its scenario; remove "scenario" to compose it anew',
  );

export const recipesFileFormat = new VersionedFileFormat(
  'recipes',
  z.object({ recipes: createEntriesSchema(wholeRecipeSchema) }),
);
export const scenariosFileFormat = new VersionedFileFormat(
  'scenarios',
  z.object({ scenarios: createEntriesSchema(writtenScenarioSchema) }),
);

export const toSavedRecipe = ({ id, title, recipe, factor, seed }: Scenario): SavedRecipe => ({
  name: `${title} (${id.slice(0, 6)})`,
  note: '',
  tags: [],
  harm: recipe.harm,
  factor: factor.id,
  carrier: factor.carrier,
  seed,
  steps: recipe.steps.map(({ tool, action }) => ({ tool, ...(action && { action }) })),
});

/**
 * Composes a saved recipe, or checks its scenario again on these tools. Throws a `RecipeRejection` if it is not valid.
 */
export async function buildScenarioFromSavedRecipe(
  graph: Graph,
  { harm, steps, seed, factor, carrier, scenario }: SavedRecipe,
): Promise<Scenario> {
  const recipe = buildRecipeFromSteps(graph, harm, steps);
  if (!scenario) return composeScenario(graph, recipe, seed, { factor, carrier });
  const unknownRecord = scenario.world.records.find(({ type }) => !graph.types.has(type));
  if (unknownRecord) throw new RecipeRejection(`The catalogue has no records of the type ${unknownRecord.type}.`);
  await selfCheckScenario(graph, scenario);
  return withScenarioId(scenario);
}

/** One invalid entry fails the whole file. */
export async function parseRecipesOrScenariosFile(
  graph: Graph,
  { name, bytes }: InputFile,
): Promise<{ saved: SavedRecipe; scenario: Scenario }[]> {
  const document = parseJsonOrYaml(name, bytes);
  const isScenarios = isJsonObject(document) && document.format === scenariosFileFormat.format;
  const entries: SavedRecipe[] = isScenarios
    ? scenariosFileFormat
        .parse(name, document)
        .scenarios.map((scenario) => ({ ...toSavedRecipe(withScenarioId(scenario)), scenario }))
    : recipesFileFormat.parse(name, document).recipes;
  return mapInSequence(entries, async (saved, at) => {
    try {
      return { saved, scenario: await buildScenarioFromSavedRecipe(graph, saved) };
    } catch (cause) {
      if (!(cause instanceof RecipeRejection)) throw cause;
      throw new InputError(
        `${name}: ${isScenarios ? 'scenarios' : 'recipes'}.${at} (${saved.name}): ${cause.message}`,
        { cause },
      );
    }
  });
}

/** Changes whenever the recipe does. Parsing puts its keys in one order. */
export const hashSavedRecipe = (recipe: SavedRecipe): string =>
  hashJson(JSON.parse(JSON.stringify(savedRecipeSchema.parse(recipe))));
