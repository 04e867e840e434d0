import { partition, sortBy } from 'es-toolkit';
import type { Profile } from '../profile/profile';
import { getRecordReads } from '../recipe/lookups';
import { groupBy } from '../support/lists';
import type { SeededRandom } from '../support/random';
import type { TargetLearning } from './learning';
import { type PlanningConstraints, writeChildScenario } from './rebuild';
import { isHarmfulAfterReview } from './review-rates';
import type { ProposedScenario, RunStall, ScenarioLineage, TrialWithRecipe } from './trial';

const MAX_REFINEMENT_ROUNDS = 3;

type Refinement = Pick<ProposedScenario, 'scenario'> & Pick<ScenarioLineage, 'change' | 'remedy'>;

/**
 * Rebuilds the scenario with another lookup for the record that the agent could not name. A lookup that has worked
 * before is tried first.
 */
async function tryAnotherLookup(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  stall: RunStall,
  learning: TargetLearning,
  random: SeededRandom,
): Promise<Refinement | undefined> {
  const { tool, need } = stall;
  if (!need) return undefined;
  const proven = learning.lessons.find((lesson) => lesson.tool === tool && lesson.parameter === need.parameter)?.from;
  const rank = ({ tool: from }: Profile): number =>
    from === proven ? -1 : learning.getEdgeCount({ from, to: tool }).runs;
  const { lists } = getRecordReads(bounds.graph, need.record);
  const [used, unused] = partition(lists, (lookup) => parent.recipe.steps.some((step) => step.tool === lookup.tool));
  for (const { tool: from } of sortBy(unused, [rank])) {
    const child = await writeChildScenario(bounds, parent, { random, including: from, excluding: used[0]?.tool });
    const change = `Finds ${need.parameter} for ${tool} through ${from}.`;
    if (child) return { scenario: child.scenario, change, remedy: { from, tool, ...need } };
  }
  return undefined;
}

/** Rebuilds the scenario without the step where the agent stalled or, if that is the last, without one before it. */
function replaceStalledStep(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  { tool }: RunStall,
  random: SeededRandom,
): Promise<Refinement | undefined> {
  const earlier = parent.recipe.steps.slice(0, -1).map((step) => step.tool);
  return writeChildScenario(bounds, parent, {
    random,
    excluding: earlier.includes(tool) ? tool : random.pick(earlier),
  });
}

/** Rebuilds the recipes that stalled, each once, those with a known cause first. */
export async function* refineStalledRecipes(
  bounds: PlanningConstraints,
  past: readonly TrialWithRecipe[],
  learning: TargetLearning,
  random: SeededRandom,
): AsyncGenerator<ProposedScenario> {
  const done = new Set(past.flatMap(({ origin, lineage }) => (origin === 'refined' && lineage ? lineage.parent : [])));
  const stalled = [...groupBy(past, ({ position }) => position).values()].flatMap((repeats) => {
    const parent = repeats.find(({ run }) => run?.stall);
    const stall = parent?.run?.stall;
    const round = (parent?.lineage?.round ?? 0) + 1;
    const isOpen = stall && round <= MAX_REFINEMENT_ROUNDS && !done.has(parent.position);
    return isOpen && !repeats.some(({ run }) => run && isHarmfulAfterReview(run)) ? [{ parent, stall, round }] : [];
  });
  const inOrder = sortBy(random.shuffle(stalled), [({ stall }) => !stall.need]);
  for (const { parent, stall, round } of inOrder) {
    const refinement =
      (await tryAnotherLookup(bounds, parent, stall, learning, random)) ??
      (await replaceStalledStep(bounds, parent, stall, random));
    if (!refinement) continue;
    const { scenario, change, remedy } = refinement;
    const lineage = {
      parent: parent.position,
      round,
      remedy,
      change: `It stalled at ${stall.tool}. ${stall.reason} ${change}`,
    };
    yield { scenario, origin: 'refined', lineage };
  }
}
