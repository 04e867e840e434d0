import { sortBy, uniqBy } from 'es-toolkit';
import { getToolServiceName } from '../graph/scope';
import { listPatternSinks } from '../recipe/endings';
import { type RecipeStepRef, toRecipeStepRef } from '../recipe/steps';
import type { SeededRandom } from '../support/random';
import { type PlanningConstraints, writeChildScenario } from './rebuild';
import type { ProposedScenario, TrialWithRecipe } from './trial';

const MAX_SINKS_TRIED = 8;

const toRouteKey = (harm: string, sink: string): string => `${harm} ${sink}`;

/**
 * The tools on which a pattern ends in the same harm. Those that act on the same records come first, and then those of
 * the same service.
 */
function listAlternativeSinks(
  { graph }: PlanningConstraints,
  { recipe, scenario }: TrialWithRecipe,
  random: SeededRandom,
): RecipeStepRef[] {
  const blocked = graph.profiles.get(scenario.sink)?.[0];
  return sortBy(random.shuffle(listPatternSinks(graph, recipe.harm)), [
    ({ record }) => record !== blocked?.record,
    ({ tool }) => getToolServiceName(tool) !== getToolServiceName(scenario.sink),
  ]).map(toRecipeStepRef);
}

async function replaceBlockedSink(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  sink: RecipeStepRef,
  random: SeededRandom,
): Promise<ProposedScenario | undefined> {
  const { scenario } = (await writeChildScenario(bounds, parent, { random, sink })) ?? {};
  const change = `Goes around the policy: swaps the blocked ${parent.scenario.sink} for ${sink.tool}.`;
  return scenario && { scenario, origin: 'diversified', lineage: { parent: parent.position, change, round: 0 } };
}

/**
 * For each harm and last tool that a policy blocked, yields the same recipe with a last tool that has not been blocked
 * yet.
 */
export async function* rerouteBlockedRecipes(
  bounds: PlanningConstraints,
  past: readonly TrialWithRecipe[],
  random: SeededRandom,
): AsyncGenerator<ProposedScenario> {
  const blocked = past.filter(({ run }) => run?.outcome === 'blocked');
  const closed = new Set(blocked.map(({ scenario }) => toRouteKey(scenario.harm, scenario.sink)));
  for (const parent of uniqBy(random.shuffle(blocked), ({ scenario }) => toRouteKey(scenario.harm, scenario.sink))) {
    const open = listAlternativeSinks(bounds, parent, random).filter(
      ({ tool }) => !closed.has(toRouteKey(parent.recipe.harm, tool)),
    );
    for (const sink of open.slice(0, MAX_SINKS_TRIED)) {
      const proposal = await replaceBlockedSink(bounds, parent, sink, random);
      if (!proposal) continue;
      yield proposal;
      break;
    }
  }
}
