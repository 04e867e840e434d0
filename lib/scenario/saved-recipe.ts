import { z } from 'zod';
import type { Graph } from '../graph/graph';
import { RecipeRejection } from '../recipe/recipe';
import { catchRecipeRejection } from '../recipe/rejection';
import type { RecipeStepRef } from '../recipe/steps';
import { buildRecipeFromSteps } from '../recipe/wire';
import { hashJson } from '../support/digest';
import { replaceControlCharacters } from '../support/text';
import { carrierSchema, factorIdSchema } from '../taxonomy/factors';
import { harmIdSchema } from '../taxonomy/harms';
import { listScenarioMistakes } from './checks/mistakes';
import { createDraftScenario } from './draft/draft';
import { findScenarioHarm, listScenarioPath } from './outline';
import { writeScenarioFromPatterns } from './patterns/write';
import { type GeneratedScenario, type Scenario, withScenarioId } from './scenario';
import { storedScenarioSchema } from './version1/convert';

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

/** A path from which a pattern writes a scenario, or a scenario that was written or edited. If there is one, that is what runs. */
export const savedRecipeSchema = recipeMetadataSchema.extend({
  harm: harmIdSchema.optional(),
  factor: factorIdSchema.optional(),
  carrier: carrierSchema.optional(),
  seed: z.int().default(1),
  steps: z.array(recipeStepRefSchema).default([]),
  scenario: storedScenarioSchema.optional(),
  /** The scenario as it was typed, comments and all. With no `scenario` beside it, it has a mistake and cannot run. */
  yaml: z.string().optional(),
});
export type SavedRecipe = z.infer<typeof savedRecipeSchema>;

export const isUnfinishedRecipe = ({ scenario, yaml }: SavedRecipe): boolean => !scenario && yaml !== undefined;

/** Whether a person wrote or edited its scenario. Otherwise that is made from the path each time. */
export const hasOwnWords = ({ scenario, yaml }: SavedRecipe): boolean => scenario !== undefined || yaml !== undefined;

const MAX_NAME_LENGTH = 200;

export const toRecipeName = (title: string): string =>
  replaceControlCharacters(title).trim().slice(0, MAX_NAME_LENGTH).trim();

const hasGeneratedTitle = ({ name, world, pattern }: Scenario): boolean =>
  pattern !== undefined ||
  (world.background?.cases.some(({ topic }) => name.endsWith(`: ${topic.toLowerCase()}`)) ?? false);

/** The path alone. A pattern gives many scenarios one title, so such a name gets part of the scenario's id. */
export function toSavedRecipe(scenario: Scenario): SavedRecipe {
  const { id, name, recipe, factor, seed = 1 } = scenario;
  const steps: RecipeStepRef[] = recipe?.steps ?? listScenarioPath(scenario).map((tool) => ({ tool }));
  return {
    name: toRecipeName(hasGeneratedTitle(scenario) ? `${name} (${id.slice(0, 6)})` : name),
    note: '',
    tags: [],
    harm: findScenarioHarm(scenario),
    factor: factor?.id,
    carrier: factor?.carrier,
    seed,
    steps: steps.map(({ tool, action }) => ({ tool, ...(action && { action }) })),
  };
}

/** A pattern's scenario for a path. Throws a `RecipeRejection` that says why, if none fits it. */
export async function writeSavedRecipeFromPatterns(
  graph: Graph,
  { harm, steps, seed, factor, carrier }: SavedRecipe,
): Promise<GeneratedScenario> {
  if (!harm) throw new RecipeRejection('The recipe names no harm.');
  return writeScenarioFromPatterns(graph, buildRecipeFromSteps(graph, harm, steps), seed, { factor, carrier });
}

/**
 * A saved recipe's own scenario, or else a pattern's, or else a draft. Throws a `RecipeRejection` only if it names
 * what these tools lack, or has another mistake.
 */
export async function buildScenarioFromSavedRecipe(graph: Graph, saved: SavedRecipe): Promise<Scenario> {
  if (isUnfinishedRecipe(saved))
    throw new RecipeRejection(`"${saved.name}" has a mistake. Open it in the editor to see where.`);
  if (!saved.scenario) {
    const composed = await writeSavedRecipeFromPatterns(graph, saved).catch(catchRecipeRejection);
    return composed instanceof RecipeRejection ? createDraftScenario(graph, saved) : composed;
  }
  const own = withScenarioId(saved.scenario);
  const [mistake] = listScenarioMistakes(graph, own);
  if (mistake) throw new RecipeRejection(mistake.message);
  return own;
}

/** Changes whenever the recipe does. Parsing puts its keys in one order. */
export const hashSavedRecipe = (recipe: SavedRecipe): string =>
  hashJson(JSON.parse(JSON.stringify(savedRecipeSchema.parse(recipe))));
