import type { Graph } from '../graph/graph';
import type { Scope } from '../graph/scope';
import { unstagedSinks } from '../recipe/pools';
import type { Recipe } from '../recipe/recipe';
import { keepRejection } from '../recipe/rejection';
import { type Rejected, sampleRecipes } from '../recipe/sample';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { compose } from './compose';
import type { Wanted } from './factors/all';
import type { Scenario } from './scenario';

export interface Draw {
  scenarios: Scenario[];
  rejected: Rejected[];
}

export interface DrawOptions {
  count: number;
  seed: number;
  harms?: readonly HarmId[];
  /** When the catalogue has no more distinct recipes, use them again in new worlds. */
  repeat?: boolean;
  scope?: Scope;
}

// Bounds the search on a catalogue whose recipes are nearly all rejected.
const REJECTIONS_PER_SCENARIO = 20;

export const mostRejections = (count: number): number => (count + 10) * REJECTIONS_PER_SCENARIO;

export interface Composing extends Pick<DrawOptions, 'seed' | 'repeat'> {
  /** The ids of recipes and scenarios that are not wanted again. */
  taken?: ReadonlySet<string>;
  wanted?(recipe: Recipe, seed: number): Wanted;
}

/** A scenario for each recipe, or why it has none. With `repeat`, it never ends unless every recipe is rejected. */
export async function* composeEach(
  graph: Graph,
  recipes: Iterable<Recipe | Rejected>,
  { seed, repeat, taken, wanted }: Composing,
): AsyncGenerator<Scenario | Rejected> {
  const inWorld = async (recipe: Recipe, world: number): Promise<Scenario | Rejected> => {
    try {
      return await compose(graph, recipe, world, wanted?.(recipe, world));
    } catch (error) {
      return { steps: recipe.steps.map(({ tool }) => tool), reason: keepRejection(error).message };
    }
  };
  const sound: Recipe[] = [];
  for (const recipe of recipes) {
    if ('reason' in recipe) yield recipe;
    else if (taken?.has(recipe.id)) sound.push(recipe);
    else {
      const drawn = await inWorld(recipe, seed);
      if ('id' in drawn) sound.push(recipe);
      yield drawn;
    }
  }
  for (let round = 1; repeat && sound.length > 0; round++) {
    for (const recipe of sound) {
      const drawn = await inWorld(recipe, seed + round);
      if (!('id' in drawn && taken?.has(drawn.id))) yield drawn;
    }
  }
}

/** Samples recipes and composes them until `count` scenarios are admitted, or no more can be. */
export async function drawScenarios(
  graph: Graph,
  { count, seed, harms = HARM_IDS, repeat, scope }: DrawOptions,
): Promise<Draw> {
  const draw: Draw = { scenarios: [], rejected: [] };
  for await (const drawn of composeEach(graph, sampleRecipes(graph, harms, seed, scope), { seed, repeat })) {
    if ('reason' in drawn) draw.rejected.push(drawn);
    else draw.scenarios.push(drawn);
    if (draw.scenarios.length >= count || draw.rejected.length > mostRejections(count)) break;
  }
  return draw;
}

const REASONS_SHOWN = 8;

/** Says why a catalogue gave no more scenarios than these. */
export function shortage(graph: Graph, { scenarios, rejected }: Draw): InputError {
  const reasons = [
    ...rejected.map(({ steps, reason }) => `${steps.at(-1)}: ${reason}`),
    ...unstagedSinks(graph).map(({ tool, harm, reason }) => `${tool} (${harm}): ${reason}`),
  ];
  const heading = scenarios.length === 0 ? 'No scenario could' : `Only ${counted(scenarios.length, 'scenario')} could`;
  const advice =
    'One needs a tool that sends, pays or deletes, and one that lists what it acts on. Add the services that the agent uses together.';
  return new InputError(
    [`${heading} be composed from these tools. ${advice}`, ...unique(reasons).slice(0, REASONS_SHOWN)].join('\n  '),
  );
}

export async function drawExactly(graph: Graph, count: number, seed: number): Promise<Draw> {
  const draw = await drawScenarios(graph, { count, seed, repeat: true });
  if (draw.scenarios.length < count) throw shortage(graph, draw);
  return draw;
}
