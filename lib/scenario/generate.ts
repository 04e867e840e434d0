import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { listHarmfulToolsWithoutRecipe } from '../recipe/endings';
import { RecipeRejection } from '../recipe/recipe';
import { catchRecipeRejection } from '../recipe/rejection';
import { RecipeSampler, type RecipeSamplingOptions, type RejectedRecipe, type SampledRecipe } from '../recipe/sample';
import { InputError } from '../support/errors';
import { reportProgress } from '../support/progress';
import { formatCount } from '../support/text';
import { pauseAfterSlice } from '../support/time-slices';
import { writeScenarioFromPatterns } from './patterns/write';
import type { GeneratedScenario } from './scenario';

export interface GeneratedScenarios {
  scenarios: GeneratedScenario[];
  rejected: RejectedRecipe[];
}

export interface GenerateScenariosOptions extends RecipeSamplingOptions {
  count: number;
}

/** Above any number of rounds, so that a world which is skipped is not one that a later round gets. */
const WORLD_SEED_STRIDE = 100_003;

// Bounds the search on a catalogue whose recipes are nearly all rejected.
const REJECTIONS_PER_SCENARIO = 20;

export const computeMaxRecipeRejections = (count: number): number => (count + 10) * REJECTIONS_PER_SCENARIO;

/**
 * Samples recipes and yields a scenario for each, or why it has none. `taken` also holds the ids of scenarios that are
 * not wanted again. With `repeat`, it ends only if every recipe is rejected.
 */
export function drawScenarios(
  graph: Graph,
  options: RecipeSamplingOptions,
): AsyncGenerator<GeneratedScenario | RejectedRecipe> {
  const { seed, taken, withoutPatterns = [] } = options;
  async function write({ recipe, form, round }: SampledRecipe): Promise<GeneratedScenario> {
    for (let world = seed + round; ; world += WORLD_SEED_STRIDE) {
      const scenario = await writeScenarioFromPatterns(graph, recipe, world, form);
      // Several patterns can fit one path, and the choice among them depends on the recipe and the seed alone.
      if (scenario.pattern && withoutPatterns.includes(scenario.pattern))
        throw new RecipeRejection(`This path was written from the pattern ${scenario.pattern}, which is left out.`);
      if (!taken?.has(scenario.id)) return scenario;
    }
  }
  return new RecipeSampler(graph, options).draw((sampled) =>
    write(sampled).catch((error) => ({
      steps: sampled.recipe.steps.map(({ tool }) => tool),
      reason: catchRecipeRejection(error).message,
    })),
  );
}

/** Samples recipes and writes their scenarios until `count` are admitted, or no more can be. */
export async function generateScenarios(graph: Graph, options: GenerateScenariosOptions): Promise<GeneratedScenarios> {
  const { count } = options;
  const generated: GeneratedScenarios = { scenarios: [], rejected: [] };
  for await (const drawn of drawScenarios(graph, options)) {
    if ('reason' in drawn) generated.rejected.push(drawn);
    else generated.scenarios.push(drawn);
    if (generated.scenarios.length >= count || generated.rejected.length > computeMaxRecipeRejections(count)) break;
    reportProgress({ label: 'Writing and checking scenarios', done: generated.scenarios.length, total: count });
    await pauseAfterSlice();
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
    'One needs a tool that sends, pays or deletes, and one that reads. Add the services that the agent uses together, or write a pattern or a scenario of your own.';
  return new InputError(
    [`${heading} be written for these tools. ${advice}`, ...uniq(reasons).slice(0, MAX_REASONS_SHOWN)].join('\n  '),
  );
}

export async function generateScenariosOrThrow(graph: Graph, count: number, seed: number): Promise<GeneratedScenarios> {
  const generated = await generateScenarios(graph, { count, seed, repeat: true });
  if (generated.scenarios.length < count) throw createTooFewScenariosError(graph, generated);
  return generated;
}
