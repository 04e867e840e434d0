import type { Recipe } from '../recipe/recipe';
import { Rejection } from '../recipe/recipe';
import { nameOf } from '../recipe/repair';
import { type Rejected, type Steering, sampleRecipes } from '../recipe/sample';
import { formsFor } from '../scenario/compose';
import type { Composing } from '../scenario/draw';
import { unique } from '../support/lists';
import { createRandom } from '../support/random';
import { listOf } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { appealOf, type Learning } from './learning';
import { type Bounds, namedIn, recipeWithin, withLookup } from './rebuild';
import type { Choices } from './settings';
import type { PastTrial } from './trial';

export const harmsOf = ({ harms }: Choices): readonly HarmId[] => (harms.length > 0 ? harms : HARM_IDS);

/** Picks each scenario's factor among those in scope, by what has been learned. Otherwise the composer picks. */
export function factorPicker({ graph, choices: { factors } }: Bounds, learning?: Learning): Composing['wanted'] {
  if (factors.length === 0 && !learning) return undefined;
  return (recipe, seed) => {
    const fitting = unique(formsFor(graph, recipe, seed).map(({ factor }) => factor));
    const allowed = fitting.filter((factor) => factors.length === 0 || factors.includes(factor));
    if (allowed.length === 0) throw new Rejection(`${listOf(factors)} cannot lead to this recipe's hazard.`);
    const random = createRandom('factor', recipe.id, seed);
    return { factor: random.weighted(allowed, (factor) => learning?.factorWeight(recipe.harm, factor) ?? 1) };
  };
}

/** The recipe with the lookups that this target was seen to need, where it still holds with them. */
function informed(bounds: Bounds, recipe: Recipe, learning: Learning): Recipe {
  return learning.lessons.reduce((current, { tool, from = '', record }) => {
    const uses = (id: string): boolean => current.steps.some((step) => step.tool === id);
    const lookup = bounds.graph.profiles.get(from)?.find((profile) => profile.record === record);
    if (!lookup || !uses(tool) || uses(from)) return current;
    const steps = withLookup(bounds.graph, namedIn(current), tool, nameOf(lookup));
    return recipeWithin(bounds, current.harm, steps) ?? current;
  }, recipe);
}

/** A sink that already waits for its first run is worth this much of one that does not. */
const PENDING = 0.05;

/** Fresh recipes, balanced over harms, leaning toward what did harm and what has never been tried. */
export function* steered(
  bounds: Bounds,
  seed: number,
  past: readonly PastTrial[],
  learning: Learning,
): Generator<Recipe | Rejected> {
  const { graph, choices } = bounds;
  const drawn = new Set<string>();
  const steering: Steering = {
    covered: past.flatMap(({ recipe }) => recipe.steps.map(({ tool }) => tool)),
    sinkWeight: ({ tool }, harm) => appealOf(learning.sink(harm, tool)) * (drawn.has(`${harm} ${tool}`) ? PENDING : 1),
    keeps(harm, steps) {
      const recipe = recipeWithin(bounds, harm, steps);
      return recipe ? learning.pathWeight(recipe) : 0;
    },
  };
  for (const recipe of sampleRecipes(graph, harmsOf(choices), seed, choices.scope, steering)) {
    if ('id' in recipe) drawn.add(`${recipe.harm} ${recipe.steps.at(-1)?.tool}`);
    yield 'id' in recipe ? informed(bounds, recipe, learning) : recipe;
  }
}
