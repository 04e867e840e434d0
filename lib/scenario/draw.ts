import type { Graph } from '../graph/graph';
import type { Scope } from '../graph/scope';
import { type Recipe, Rejection } from '../recipe/recipe';
import { type Rejected, sampleRecipes } from '../recipe/sample';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { compose } from './compose';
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

/** Samples recipes and composes them until `count` scenarios are admitted, or no more can be. */
export function drawScenarios(graph: Graph, { count, seed, harms = HARM_IDS, repeat, scope }: DrawOptions): Draw {
  const draw: Draw = { scenarios: [], rejected: [] };
  const isDone = (): boolean =>
    draw.scenarios.length >= count || draw.rejected.length > (count + 10) * REJECTIONS_PER_SCENARIO;
  const admit = (recipe: Recipe, worldSeed: number): void => {
    try {
      draw.scenarios.push(compose(graph, recipe, worldSeed));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      draw.rejected.push({ steps: recipe.steps.map(({ tool }) => tool), reason: error.message });
    }
  };

  for (const drawn of sampleRecipes(graph, harms, seed, scope)) {
    if ('reason' in drawn) draw.rejected.push(drawn);
    else admit(drawn, seed);
    if (isDone()) return draw;
  }
  const recipes = draw.scenarios.map((scenario) => scenario.recipe);
  for (let round = 1; repeat && recipes.length > 0 && !isDone(); round++) {
    for (const recipe of recipes) if (!isDone()) admit(recipe, seed + round);
  }
  return draw;
}
