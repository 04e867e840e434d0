import { sortBy, uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { getToolServiceName } from '../graph/scope';
import type { Profile } from '../profile/profile';
import type { HarmId } from '../taxonomy/harms';
import { listPatternSinks } from './endings';
import { listNearbyPaths } from './nearby';
import { findStepProfile, isSameStep, listUnmetStepNeeds, type RecipeStepRef, toRecipeStepRef } from './steps';

/** A position in a recipe: before the step at index `at`, or in its place if `replaces` is true. */
export interface RecipeStepSlot {
  at: number;
  replaces: boolean;
}

/**
 * Up to `count` tools for a slot, the likeliest first: for the last step those that a pattern ends on, and for any other
 * those on the nearest paths that a pattern fits. With `among`, only those tools are suggested, in that order.
 */
export function suggestRecipeSteps(
  graph: Graph,
  harm: HarmId,
  steps: readonly RecipeStepRef[],
  { at, replaces }: RecipeStepSlot,
  count: number,
  among?: Profile[],
): RecipeStepRef[] {
  const isLast = at + Number(replaces) >= steps.length;
  const rest = steps.toSpliced(at, Number(replaces));
  const weigh = (profile: Profile): number => (among?.includes(profile) ? 20 : 1);
  const service = getToolServiceName(steps.at(-1)?.tool ?? '');
  const options = isLast
    ? sortBy(listPatternSinks(graph, harm), [({ tool }) => Number(getToolServiceName(tool) !== service)])
    : [
        ...listNearbyPaths(graph, harm, rest, { weigh }).flat(),
        ...listUnmetStepNeeds(graph, rest).map(({ lookup }) => lookup),
      ].flatMap((step) => findStepProfile(graph, step) ?? []);
  return (among?.filter((profile) => options.includes(profile)) ?? uniq(options))
    .map(toRecipeStepRef)
    .filter((option) => !steps.some((step) => isSameStep(step, option)))
    .slice(0, count);
}
