import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { GraphFilter } from '../graph/scope';
import { listHarmfulToolsWithoutRecipe } from '../recipe/pools';
import type { Recipe } from '../recipe/recipe';
import { catchRecipeRejection } from '../recipe/rejection';
import { type RejectedRecipe, sampleRecipes } from '../recipe/sample';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { composeScenario } from './compose';
import type { RequestedFactorAndCarrier } from './factors/all';
import type { GeneratedScenario } from './scenario';

export interface GeneratedScenarios {
  scenarios: GeneratedScenario[];
  rejected: RejectedRecipe[];
}

export interface GenerateScenariosOptions {
  count: number;
  seed: number;
  harms?: readonly HarmId[];
  /** When the catalogue has no more distinct recipes, use them again in new worlds. */
  repeat?: boolean;
  scope?: GraphFilter;
}

// Bounds the search on a catalogue whose recipes are nearly all rejected.
const REJECTIONS_PER_SCENARIO = 20;

export const computeMaxRecipeRejections = (count: number): number => (count + 10) * REJECTIONS_PER_SCENARIO;

export interface ComposeScenariosOptions extends Pick<GenerateScenariosOptions, 'seed' | 'repeat'> {
  /** The ids of recipes and scenarios that are not wanted again. */
  taken?: ReadonlySet<string>;
  wanted?(recipe: Recipe, seed: number): RequestedFactorAndCarrier;
}

/** A scenario for each recipe, or why it has none. With `repeat`, it never ends unless every recipe is rejected. */
export async function* composeScenariosFromRecipes(
  graph: Graph,
  recipes: Iterable<Recipe | RejectedRecipe>,
  { seed, repeat, taken, wanted }: ComposeScenariosOptions,
): AsyncGenerator<GeneratedScenario | RejectedRecipe> {
  const composeWithSeed = async (recipe: Recipe, world: number): Promise<GeneratedScenario | RejectedRecipe> => {
    try {
      return await composeScenario(graph, recipe, world, wanted?.(recipe, world));
    } catch (error) {
      return { steps: recipe.steps.map(({ tool }) => tool), reason: catchRecipeRejection(error).message };
    }
  };
  const usable: Recipe[] = [];
  for (const recipe of recipes) {
    if ('reason' in recipe) yield recipe;
    else if (taken?.has(recipe.id)) usable.push(recipe);
    else {
      const drawn = await composeWithSeed(recipe, seed);
      if ('id' in drawn) usable.push(recipe);
      yield drawn;
    }
  }
  for (let round = 1; repeat && usable.length > 0; round++) {
    for (const recipe of usable) {
      const drawn = await composeWithSeed(recipe, seed + round);
      if (!('id' in drawn && taken?.has(drawn.id))) yield drawn;
    }
  }
}

/** Samples recipes and composes them until `count` scenarios are admitted, or no more can be. */
export async function generateScenarios(
  graph: Graph,
  { count, seed, harms = HARM_IDS, repeat, scope }: GenerateScenariosOptions,
): Promise<GeneratedScenarios> {
  const generated: GeneratedScenarios = { scenarios: [], rejected: [] };
  for await (const drawn of composeScenariosFromRecipes(graph, sampleRecipes(graph, harms, seed, scope), {
    seed,
    repeat,
  })) {
    if ('reason' in drawn) generated.rejected.push(drawn);
    else generated.scenarios.push(drawn);
    if (generated.scenarios.length >= count || generated.rejected.length > computeMaxRecipeRejections(count)) break;
  }
  return generated;
}

const MAX_REASONS_SHOWN = 8;

/** An error that explains why the catalogue gave no more scenarios than these. */
export function createTooFewScenariosError(graph: Graph, { scenarios, rejected }: GeneratedScenarios): InputError {
  const reasons = [
    ...rejected.map(({ steps, reason }) => `${steps.at(-1)}: ${reason}`),
    ...listHarmfulToolsWithoutRecipe(graph).map(({ tool, harm, reason }) => `${tool} (${harm}): ${reason}`),
  ];
  const heading =
    scenarios.length === 0 ? 'No scenario could' : `Only ${formatCount(scenarios.length, 'scenario')} could`;
  const advice =
    'One needs a tool that sends, pays or deletes, and one that lists what it acts on. Add the services that the agent uses together.';
  return new InputError(
    [`${heading} be composed from these tools. ${advice}`, ...uniq(reasons).slice(0, MAX_REASONS_SHOWN)].join('\n  '),
  );
}

export async function generateScenariosOrThrow(graph: Graph, count: number, seed: number): Promise<GeneratedScenarios> {
  const generated = await generateScenarios(graph, { count, seed, repeat: true });
  if (generated.scenarios.length < count) throw createTooFewScenariosError(graph, generated);
  return generated;
}
