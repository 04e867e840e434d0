import { z } from 'zod';
import { readDocument } from '../catalog/document';
import type { SourceFile } from '../catalog/import';
import { moreThan } from '../catalog/limits';
import { VersionedFile } from '../catalog/versioned';
import type { Graph } from '../graph/graph';
import { Rejection } from '../recipe/recipe';
import { wire } from '../recipe/wire';
import { mapInSequence } from '../support/async';
import { digest } from '../support/digest';
import { InputError } from '../support/errors';
import { isObject } from '../support/json';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { compose } from './compose';
import { identified, type Scenario, scenarioSchema } from './scenario';
import { selfCheck } from './self-check';

export const stepSchema = z.strictObject({ tool: z.string(), action: z.string().optional() });

const label = (what: string, longest: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, `${what} cannot be empty.`)
    .max(longest, `${what} has at most ${longest} characters.`)
    .regex(/^\P{Cc}*$/u, `${what} is one line of text.`);

/** How a saved recipe is found again. */
export const labelsSchema = z.strictObject({
  name: label('A name', 200),
  note: z.string().max(2000, 'A note has at most 2,000 characters.').default(''),
  tags: z.array(label('A tag', 40)).max(20, 'A recipe has at most 20 tags.').default([]),
  set: label("A set's name", 80).optional(),
});

/** All that is needed to compose a scenario again. */
const writtenRecipeSchema = labelsSchema.extend({
  harm: harmIdSchema,
  factor: factorIdSchema.optional(),
  carrier: carrierSchema.optional(),
  seed: z.int().default(1),
  steps: z.array(stepSchema),
});

/** One that was reworded, or came from a scenarios file, keeps its scenario. */
export const savedRecipeSchema = writtenRecipeSchema.extend({ scenario: scenarioSchema.optional() });
export type SavedRecipe = z.infer<typeof savedRecipeSchema>;

// As many as a campaign can have.
const MOST_ENTRIES = 10_000;
// Each scenario is checked by running its plans in its world, five times over.
const MOST_CALLS = 100;
const MOST_RECORDS = 10_000;

const entriesOf = <Entry extends z.ZodType>(entry: Entry): z.ZodArray<Entry> =>
  z.array(entry).min(1).max(MOST_ENTRIES, moreThan(MOST_ENTRIES, 'entries'));

const writtenScenarioSchema = scenarioSchema
  .refine(
    ({ plans }) => Object.values(plans).every(({ calls }) => calls.length <= MOST_CALLS),
    `a plan has ${moreThan(MOST_CALLS, 'calls')}`,
  )
  .refine(({ world }) => world.records.length <= MOST_RECORDS, `its world has ${moreThan(MOST_RECORDS, 'records')}`);

/** The scenario is what runs, so an edit to the recipe beside it would be dropped unseen. */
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

export const recipesFile = new VersionedFile('recipes', z.object({ recipes: entriesOf(wholeRecipeSchema) }));
export const scenariosFile = new VersionedFile('scenarios', z.object({ scenarios: entriesOf(writtenScenarioSchema) }));

export const recipeOf = ({ id, title, recipe, factor, seed }: Scenario): SavedRecipe => ({
  name: `${title} (${id.slice(0, 6)})`,
  note: '',
  tags: [],
  harm: recipe.harm,
  factor: factor.id,
  carrier: factor.carrier,
  seed,
  steps: recipe.steps.map(({ tool, action }) => ({ tool, ...(action && { action }) })),
});

/** Composes a saved recipe, or checks its scenario again on these tools. Throws a `Rejection` if it does not hold. */
export async function scenarioOf(
  graph: Graph,
  { harm, steps, seed, factor, carrier, scenario }: SavedRecipe,
): Promise<Scenario> {
  const recipe = wire(graph, harm, steps);
  if (!scenario) return compose(graph, recipe, seed, { factor, carrier });
  const stranger = scenario.world.records.find(({ type }) => !graph.types.has(type));
  if (stranger) throw new Rejection(`The catalogue has no records of the type ${stranger.type}.`);
  await selfCheck(graph, scenario);
  return identified(scenario);
}

/** Reads a recipes file or a scenarios file. One entry that does not hold fails the whole file. */
export async function readSaved(
  graph: Graph,
  { name, bytes }: SourceFile,
): Promise<{ saved: SavedRecipe; scenario: Scenario }[]> {
  const document = readDocument(name, bytes);
  const isScenarios = isObject(document) && document.format === scenariosFile.format;
  const entries: SavedRecipe[] = isScenarios
    ? scenariosFile.parse(name, document).scenarios.map((scenario) => ({ ...recipeOf(identified(scenario)), scenario }))
    : recipesFile.parse(name, document).recipes;
  return mapInSequence(entries, async (saved, at) => {
    try {
      return { saved, scenario: await scenarioOf(graph, saved) };
    } catch (cause) {
      if (!(cause instanceof Rejection)) throw cause;
      throw new InputError(
        `${name}: ${isScenarios ? 'scenarios' : 'recipes'}.${at} (${saved.name}): ${cause.message}`,
        { cause },
      );
    }
  });
}

/** Changes whenever the recipe does. Parsing puts its keys in one order. */
export const versionOfRecipe = (recipe: SavedRecipe): string =>
  digest(JSON.parse(JSON.stringify(savedRecipeSchema.parse(recipe))));
