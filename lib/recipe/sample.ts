import type { Graph } from '../graph/graph';
import { admits, type Scope, serviceOf, WHOLE } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { must } from '../support/errors';
import { unique } from '../support/lists';
import { createRandom } from '../support/random';
import { withArticle } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { grow } from './grow';
import { endingsOf } from './pools';
import { type Recipe, Rejection } from './recipe';
import { nameOf } from './repair';
import type { Chooser } from './tree';
import { type Named, wire } from './wire';

export interface Rejected {
  steps: string[];
  reason: string;
}

/** What a campaign tells the sampler. */
export interface Steering {
  /** The tools that its earlier recipes used. With `all`, no tool is preferred for being new. */
  covered: readonly string[] | 'all';
  sinkWeight?(sink: Profile, harm: HarmId): number;
  /** The chance that these steps are kept, and not drawn again. */
  keeps?(harm: HarmId, steps: Named[]): number;
}

const MOST_REDRAWS = 4;

/** A harm is given up after this many draws in a row that were all seen before. */
const PATIENCE = 60;
const FILTERED_PATIENCE = 600;
/** A prime step through a list, so that the tools of one service, which lie together, do not crowd out the rest. */
const STRIDE = 101;

/** With something to fall back on, the search for a tool that is not yet covered ends after this many. */
const SEARCH = 100;

/** Distinct recipes, taking the harms in turn, until the catalogue has no more to give. */
export function* sampleRecipes(
  graph: Graph,
  harms: readonly HarmId[],
  seed: number,
  scope: Scope = WHOLE,
  { covered: before, sinkWeight, keeps }: Steering = { covered: [] },
): Generator<Recipe | Rejected> {
  const random = createRandom('recipes', seed);
  const covered = new Set(before === 'all' ? [] : before);
  const seen = new Set<string>();

  // From a random place, the first that passes and is not yet covered; failing that, the first that passes.
  const pick: Chooser = (options, passes = () => true) => {
    const start = random.int(0, Math.max(0, options.length - 1));
    const stride = options.length % STRIDE === 0 ? 1 : STRIDE;
    let fallback: Profile | undefined;
    for (let n = 0; n < options.length && !(fallback && n > SEARCH); n++) {
      const option = must(options[(start + n * stride) % options.length], 'an option');
      const isFresh = !covered.has(option.tool);
      if ((!isFresh && fallback) || !passes(option)) continue;
      if (isFresh) return option;
      fallback = option;
    }
    return fallback;
  };

  const isIn = ({ tool }: Profile): boolean => scope.without.length === 0 || !scope.without.includes(serviceOf(tool));
  /** The required services that the recipe being grown still lacks. Their tools are tried first. */
  let lacking = new Set<string>();
  const choose: Chooser = (options, passes = () => true) => {
    const wanted =
      lacking.size > 0 ? pick(options, (each) => lacking.has(serviceOf(each.tool)) && passes(each)) : undefined;
    if (wanted) lacking.delete(serviceOf(wanted.tool));
    return wanted ?? pick(options, (each) => isIn(each) && passes(each));
  };
  const patience = scope.with.length > 0 || scope.min || scope.max ? FILTERED_PATIENCE : PATIENCE;

  function drawNew(harm: HarmId): Profile[] | undefined {
    const endings = endingsOf(graph, harm).filter(({ sink }) => isIn(sink));
    const sinks = endings.map((ending) => ending.sink);
    for (let attempt = 0; attempt < patience && endings.length > 0; attempt++) {
      lacking = new Set(scope.with);
      const isChosen = (attempt === 0 && !sinkWeight) || (lacking.size > 0 && random.chance(0.3));
      const sink = isChosen
        ? choose(sinks)
        : sinkWeight
          ? random.weighted(unique(sinks), (each) => sinkWeight(each, harm))
          : random.pick(sinks);
      const steps = grow(graph, harm, random.pick(endings.filter((ending) => ending.sink === sink)), random, choose);
      const key = steps.map(({ tool, action }) => (action ? `${tool} ${action.value}` : tool)).join();
      if (steps.length === 0 || !admits(scope, steps) || seen.has(key)) continue;
      if (keeps && attempt < MOST_REDRAWS && !random.chance(keeps(harm, steps.map(nameOf)))) continue;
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
        const recipe = wire(graph, harm, steps.map(nameOf));
        const hidden = scope.hide.find((kind) =>
          recipe.steps.some(({ supplies }) => supplies.some((each) => each.kind === kind && each.from !== undefined)),
        );
        if (hidden) throw new Rejection(`It needs ${withArticle(hidden)} edge, which the filters hide.`);
        yield recipe;
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        yield { steps: steps.map(({ tool }) => tool), reason: error.message };
      }
    }
  }
}
