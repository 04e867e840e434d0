import { sortBy, uniqBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { createSeededRandom, type SeededRandom } from '../support/random';
import type { HarmId } from '../taxonomy/harms';
import { generateBindings, type RecipeForm } from './fit';
import { findStepProfile, isSameStep, type RecipeStepRef, toRecipeStepRef } from './steps';

export interface NearbyPathSearch {
  form?: RecipeForm;
  random?: SeededRandom;
  /** Multiplies how much a tool is wanted. */
  weigh?(profile: Profile): number;
}

/** From keeping all of a path's tools to keeping any only by chance. */
const KEEP_WEIGHTS = [1000, 20, 1];
const MAX_BINDINGS = 60;

export const listMissingSteps = (from: readonly RecipeStepRef[], other: readonly RecipeStepRef[]): RecipeStepRef[] =>
  from.filter((step) => !other.some((each) => isSameStep(each, step)));

/** The paths to the same last tool that some pattern fits, those that differ least from `steps` first. */
export function listNearbyPaths(
  graph: Graph,
  harm: HarmId,
  steps: readonly RecipeStepRef[],
  { form, random = createSeededRandom('nearby'), weigh = () => 1 }: NearbyPathSearch = {},
): RecipeStepRef[][] {
  const profiles = steps.map((step) => findStepProfile(graph, step));
  const sink = profiles.at(-1);
  const paths = KEEP_WEIGHTS.flatMap((keep) => {
    const weighKept = (profile: Profile): number => weigh(profile) * (profiles.includes(profile) ? keep : 1);
    const found: RecipeStepRef[][] = [];
    for (const { path } of sink
      ? generateBindings(graph, { sink, harm, form, random, weigh: weighKept, rounds: 12 })
      : [])
      if (found.push(path.map(toRecipeStepRef)) === MAX_BINDINGS) break;
    return found;
  });
  return sortBy(
    uniqBy(paths, (path) => JSON.stringify(path)),
    [(path) => listMissingSteps(path, steps).length + listMissingSteps(steps, path).length],
  );
}
