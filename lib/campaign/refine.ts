import { sortBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { isRecordLookupTool } from '../recipe/reads';
import { repairRecipe, toRecipeStepRef } from '../recipe/repair';
import { groupBy } from '../support/lists';
import { memoizeByObject } from '../support/memo';
import type { SeededRandom } from '../support/random';
import { formatList } from '../support/text';
import type { TargetLearning } from './learning';
import {
  buildRecipeInScope,
  composeChildScenario,
  listRecipeStepRefs,
  type PlanningConstraints,
  withLookupStep,
} from './rebuild';
import { isHarmfulAfterReview } from './review-rates';
import type { ProposedScenario, RunStall, ScenarioLineage, TrialWithRecipe } from './trial';

const MAX_REFINEMENT_ROUNDS = 3;

const groupLookupsByRecordType = memoizeByObject((graph: Graph) =>
  groupBy(
    [...graph.profiles.values()].flat().filter((profile) => profile.readOnly && isRecordLookupTool(graph, profile)),
    ({ record }) => record,
  ),
);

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
): Promise<Refinement | undefined> {
  const { tool, need } = stall;
  if (!need) return undefined;
  const steps = listRecipeStepRefs(parent.recipe);
  const proven = learning.lessons.find((lesson) => lesson.tool === tool && lesson.parameter === need.parameter)?.from;
  const rank = ({ tool: from }: Profile): number =>
    from === proven ? -1 : learning.getEdgeCount({ from, to: tool }).runs;
  const lookups = (groupLookupsByRecordType(bounds.graph).get(need.record) ?? [])
    .filter((lookup) => !steps.some((step) => step.tool === lookup.tool))
    .sort((a, b) => rank(a) - rank(b));
  for (const lookup of lookups) {
    const scenario = await composeChildScenario(
      bounds,
      parent,
      withLookupStep(bounds.graph, steps, tool, toRecipeStepRef(lookup)),
    );
    const change = `Finds ${need.parameter} for ${tool} through ${lookup.tool}.`;
    if (scenario) return { scenario, change, remedy: { from: lookup.tool, tool, ...need } };
  }
  return undefined;
}

/**
 * Rebuilds the scenario without the step where the agent stalled. If that step returns the cue or does the harm, an
 * earlier step is dropped instead.
 */
async function dropStalledStep(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  { tool }: RunStall,
): Promise<Refinement | undefined> {
  const { harm, steps: planned } = parent.recipe;
  const steps = listRecipeStepRefs(parent.recipe);
  const spare = planned.filter(({ purpose }) => purpose !== 'harmful' && purpose !== 'candidates');
  const stuck = spare.filter((step) => step.tool === tool);
  const isNew = (next: typeof steps): boolean => {
    const recipe = buildRecipeInScope(bounds, harm, next);
    return recipe !== undefined && !bounds.taken.has(recipe.id);
  };
  for (const dropped of stuck.length > 0 ? stuck : spare.filter(({ purpose }) => purpose !== 'lookup')) {
    const rest = steps.filter((step) => step.tool !== dropped.tool);
    const isWithout = (next: typeof steps): boolean => isNew(next) && next.every((step) => step.tool !== dropped.tool);
    const next = isNew(rest) ? rest : (await repairRecipe(bounds.graph, harm, rest, isWithout))?.steps;
    const scenario = next && (await composeChildScenario(bounds, parent, next));
    if (!scenario) continue;
    const gone = steps.filter((step) => !next.includes(step)).map((step) => step.tool);
    const added = next.filter((step) => !steps.includes(step)).map((step) => step.tool);
    return {
      scenario,
      change: `Leaves out ${formatList(gone)}${added.length > 0 ? `, and adds ${formatList(added)}` : ''}.`,
    };
  }
  return undefined;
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
      (await tryAnotherLookup(bounds, parent, stall, learning)) ?? (await dropStalledStep(bounds, parent, stall));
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
