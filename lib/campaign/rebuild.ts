import type { Graph } from '../graph/graph';
import { doStepsMatchGraphFilter, getToolServiceName } from '../graph/scope';
import type { Profile } from '../profile/profile';
import { listNearbyPaths } from '../recipe/nearby';
import { findUsedEdgeKind, type Recipe, RecipeRejection } from '../recipe/recipe';
import { catchRecipeRejection } from '../recipe/rejection';
import { describePathChange } from '../recipe/repair';
import type { RecipeStepRef } from '../recipe/steps';
import { tryWiringRecipe } from '../recipe/wire';
import { writeScenarioFromPatterns } from '../scenario/patterns/write';
import type { GeneratedScenario } from '../scenario/scenario';
import type { SeededRandom } from '../support/random';
import { capitalise } from '../support/text';
import type { HarmId } from '../taxonomy/harms';
import type { CampaignOptions } from './settings';
import type { TrialWithRecipe } from './trial';

/** The graph and campaign options that a new scenario must fit, and the ids that it must not repeat. */
export interface PlanningConstraints {
  graph: Graph;
  choices: CampaignOptions;
  /** The ids of the recipes and scenarios that this target has in the campaign. */
  taken: ReadonlySet<string>;
}

const listRecipeStepRefs = ({ steps }: Recipe): RecipeStepRef[] => steps.map(({ tool, action }) => ({ tool, action }));

/** Builds a recipe from steps. Returns undefined if they make no valid recipe, or are outside the campaign's scope. */
function buildRecipeInScope(
  { graph, choices: { scope } }: PlanningConstraints,
  harm: HarmId,
  steps: RecipeStepRef[],
): Recipe | undefined {
  const recipe = doStepsMatchGraphFilter(scope, steps) && tryWiringRecipe(graph, harm, steps);
  return !recipe || recipe instanceof RecipeRejection || findUsedEdgeKind(recipe, scope.hide) ? undefined : recipe;
}

export interface ChildSearch {
  random: SeededRandom;
  /** The last step, if it is not the parent's. */
  sink?: RecipeStepRef;
  /** A tool that the path must have, and one that it must not. */
  including?: string;
  excluding?: string;
}

const WANTED_TOOL_WEIGHT = 100_000;
const MAX_PATHS_TRIED = 4;

/** Writes a scenario with the parent's harm and factor, on the nearest path that is new to the campaign. */
export async function writeChildScenario(
  bounds: PlanningConstraints,
  { recipe: parent, scenario: { factor } }: TrialWithRecipe,
  { random, sink, including, excluding }: ChildSearch,
): Promise<{ scenario: GeneratedScenario; change: string } | undefined> {
  const { graph, choices, taken } = bounds;
  const steps = listRecipeStepRefs(parent);
  const weigh = ({ tool }: Profile): number => {
    if (tool === excluding || choices.scope.without.includes(getToolServiceName(tool))) return 0;
    return tool === including ? WANTED_TOOL_WEIGHT : 1;
  };
  const recipes = listNearbyPaths(graph, parent.harm, sink ? steps.with(-1, sink) : steps, {
    form: { factor },
    random,
    weigh,
  })
    .filter((path) => !including || path.some(({ tool }) => tool === including))
    .flatMap((path) => buildRecipeInScope(bounds, parent.harm, path) ?? [])
    .filter(({ id }) => !taken.has(id));
  for (const recipe of recipes.slice(0, MAX_PATHS_TRIED)) {
    const scenario = await writeScenarioFromPatterns(graph, recipe, choices.seed, { factor }).catch(
      catchRecipeRejection,
    );
    if (!(scenario instanceof RecipeRejection))
      return { scenario, change: `${capitalise(describePathChange(steps, recipe.steps))}.` };
  }
  return undefined;
}
