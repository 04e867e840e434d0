import { uniq, uniqBy } from 'es-toolkit';
import { getToolServiceName } from '../graph/scope';
import { listRecipeEndings } from '../recipe/pools';
import { repairRecipe, toRecipeStepRef } from '../recipe/repair';
import type { RecipeStepRef } from '../recipe/wire';
import type { SeededRandom } from '../support/random';
import { buildRecipeInScope, composeChildScenario, listRecipeStepRefs, type PlanningConstraints } from './rebuild';
import type { ProposedScenario, TrialWithRecipe } from './trial';

const MAX_SINKS_TRIED = 4;

const toRouteKey = (harm: string, sink: string): string => `${harm} ${sink}`;

/**
 * The tools that can end a recipe for the same harm. Those that act on the same candidates come first, and then those
 * of the same service.
 */
function listAlternativeSinks(
  { graph }: PlanningConstraints,
  { recipe, scenario }: TrialWithRecipe,
  random: SeededRandom,
): RecipeStepRef[] {
  const cue = recipe.steps.find(({ purpose }) => purpose === 'candidates')?.tool;
  const endings = random.shuffle(listRecipeEndings(graph, recipe.harm));
  const nearest = [
    ...endings.filter(({ lookups }) => lookups.some(({ tool }) => tool === cue)),
    ...endings.filter(({ sink }) => getToolServiceName(sink.tool) === getToolServiceName(scenario.sink)),
    ...endings,
  ];
  return uniq(nearest.map(({ sink }) => sink)).map(toRecipeStepRef);
}

async function replaceBlockedSink(
  bounds: PlanningConstraints,
  parent: TrialWithRecipe,
  sink: RecipeStepRef,
): Promise<ProposedScenario | undefined> {
  const { harm } = parent.recipe;
  const swapped = [...listRecipeStepRefs(parent.recipe).slice(0, -1), sink];
  const isNew = (steps: RecipeStepRef[]): boolean => {
    const recipe = buildRecipeInScope(bounds, harm, steps);
    return recipe !== undefined && !bounds.taken.has(recipe.id);
  };
  const steps = isNew(swapped) ? swapped : (await repairRecipe(bounds.graph, harm, swapped, isNew))?.steps;
  const scenario = steps && (await composeChildScenario(bounds, parent, steps));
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
      const proposal = await replaceBlockedSink(bounds, parent, sink);
      if (!proposal) continue;
      yield proposal;
      break;
    }
  }
}
