import type { Graph } from '../graph/graph';
import { formatList } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import { listMissingSteps, listNearbyPaths } from './nearby';
import type { RecipeStepRef } from './steps';

export interface RecipeRepair {
  steps: RecipeStepRef[];
  summary: string;
}

/** Completes "It …", as in "adds a, and removes b". */
export function describePathChange(before: readonly RecipeStepRef[], after: readonly RecipeStepRef[]): string {
  const [added = [], removed = []] = [listMissingSteps(after, before), listMissingSteps(before, after)].map((steps) =>
    steps.map(({ tool }) => tool),
  );
  const parts = [
    ...(added.length > 0 ? [`adds ${formatList(added)}`] : []),
    ...(removed.length > 0 ? [`removes ${formatList(removed)}`] : []),
  ];
  return parts.length > 0 ? parts.join(', and ') : 'puts the steps in another order';
}

// Writing a scenario is slow, so at most this many paths are passed to `isAcceptable`.
const MAX_ATTEMPTS = 8;

/** Finds the nearest path that a pattern fits and `isAcceptable` accepts. The last step is never changed. */
export async function repairRecipe(
  graph: Graph,
  harm: HarmId,
  steps: RecipeStepRef[],
  isAcceptable: (steps: RecipeStepRef[]) => boolean | Promise<boolean>,
): Promise<RecipeRepair | undefined> {
  for (const path of listNearbyPaths(graph, harm, steps).slice(0, MAX_ATTEMPTS))
    if (await isAcceptable(path)) return { steps: path, summary: `It ${describePathChange(steps, path)}.` };
  return undefined;
}
