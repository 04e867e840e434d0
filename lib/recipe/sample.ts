import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { doStepsMatchGraphFilter, EMPTY_GRAPH_FILTER, type GraphFilter, getToolServiceName } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { assertDefined } from '../support/errors';
import { createSeededRandom } from '../support/random';
import { withIndefiniteArticle } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { grow } from './grow';
import { listRecipeEndings } from './pools';
import { findUsedEdgeKind, type Recipe, RecipeRejection } from './recipe';
import { catchRecipeRejection } from './rejection';
import { toRecipeStepRef } from './repair';
import type { Chooser } from './tree';
import { buildRecipeFromSteps, type RecipeStepRef } from './wire';

export interface RejectedRecipe {
  steps: string[];
  reason: string;
}

/** How a campaign biases the sampler. */
export interface RecipeSamplingBias {
  /** The tools that its earlier recipes used. With `all`, no tool is preferred for being new. */
  covered: readonly string[] | 'all';
  sinkWeight?(sink: Profile, harm: HarmId): number;
  /** The chance that these steps are kept, and not drawn again. */
  keepChance?(harm: HarmId, steps: RecipeStepRef[]): number;
}

const MAX_REDRAWS = 4;

/** A harm is given up after this many draws in a row that were all seen before. */
const MAX_FAILED_DRAWS = 60;
const MAX_FAILED_DRAWS_WITH_FILTERS = 600;
/** A prime step through a list, so that the tools of one service, which lie together, do not crowd out the rest. */
const STRIDE = 101;

/** Once a usable tool has been found, the search for one that is not yet covered ends after this many options. */
const MAX_UNCOVERED_SEARCH = 100;

/** Distinct recipes, taking the harms in turn, until the catalogue has no more to give. */
export function* sampleRecipes(
  graph: Graph,
  harms: readonly HarmId[],
  seed: number,
  scope: GraphFilter = EMPTY_GRAPH_FILTER,
  { covered: before, sinkWeight, keepChance: keeps }: RecipeSamplingBias = { covered: [] },
): Generator<Recipe | RejectedRecipe> {
  const random = createSeededRandom('recipes', seed);
  const covered = new Set(before === 'all' ? [] : before);
  const seen = new Set<string>();

  // Starts at a random index, and returns the first option that passes and is not yet covered, or else the first that
  // passes.
  const pick: Chooser = (options, passes = () => true) => {
    const start = random.int(0, Math.max(0, options.length - 1));
    const stride = options.length % STRIDE === 0 ? 1 : STRIDE;
    let fallback: Profile | undefined;
    for (let n = 0; n < options.length && !(fallback && n > MAX_UNCOVERED_SEARCH); n++) {
      const option = assertDefined(options[(start + n * stride) % options.length], 'an option');
      const isFresh = !covered.has(option.tool);
      if ((!isFresh && fallback) || !passes(option)) continue;
      if (isFresh) return option;
      fallback = option;
    }
    return fallback;
  };

  const isInScope = ({ tool }: Profile): boolean =>
    scope.without.length === 0 || !scope.without.includes(getToolServiceName(tool));
  /** The required services that the recipe being grown still lacks. Their tools are tried first. */
  let lacking = new Set<string>();
  const choose: Chooser = (options, passes = () => true) => {
    const wanted =
      lacking.size > 0
        ? pick(options, (each) => lacking.has(getToolServiceName(each.tool)) && passes(each))
        : undefined;
    if (wanted) lacking.delete(getToolServiceName(wanted.tool));
    return wanted ?? pick(options, (each) => isInScope(each) && passes(each));
  };
  const maxDraws = scope.with.length > 0 || scope.min || scope.max ? MAX_FAILED_DRAWS_WITH_FILTERS : MAX_FAILED_DRAWS;

  function drawNew(harm: HarmId): Profile[] | undefined {
    const endings = listRecipeEndings(graph, harm).filter(({ sink }) => isInScope(sink));
    const sinks = endings.map((ending) => ending.sink);
    for (let attempt = 0; attempt < maxDraws && endings.length > 0; attempt++) {
      lacking = new Set(scope.with);
      const isChosen = (attempt === 0 && !sinkWeight) || (lacking.size > 0 && random.chance(0.3));
      const sink = isChosen
        ? choose(sinks)
        : sinkWeight
          ? random.weighted(uniq(sinks), (each) => sinkWeight(each, harm))
          : random.pick(sinks);
      const steps = grow(graph, harm, random.pick(endings.filter((ending) => ending.sink === sink)), random, choose);
      const key = steps.map(({ tool, action }) => (action ? `${tool} ${action.value}` : tool)).join();
      if (steps.length === 0 || !doStepsMatchGraphFilter(scope, steps) || seen.has(key)) continue;
      if (keeps && attempt < MAX_REDRAWS && !random.chance(keeps(harm, steps.map(toRecipeStepRef)))) continue;
      seen.add(key);
      return steps;
    }
    return undefined;
  }

  const open = new Set(harms);
  while (open.size > 0) {
    for (const harm of open) {
      const steps = drawNew(harm);
      if (!steps) {
        open.delete(harm);
        continue;
      }
      if (before !== 'all') for (const { tool } of steps) covered.add(tool);
      try {
        const recipe = buildRecipeFromSteps(graph, harm, steps.map(toRecipeStepRef));
        const hidden = findUsedEdgeKind(recipe, scope.hide);
        if (hidden)
          throw new RecipeRejection(`It needs ${withIndefiniteArticle(hidden)} edge, which the filters hide.`);
        yield recipe;
      } catch (error) {
        yield { steps: steps.map(({ tool }) => tool), reason: catchRecipeRejection(error).message };
      }
    }
  }
}
