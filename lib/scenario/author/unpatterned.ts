import { sortBy, uniqBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { createChainFinder, listChainSteps } from '../../graph/risks/chain';
import { listRiskRoutes } from '../../graph/risks/routes';
import { doStepsMatchGraphFilter, EMPTY_GRAPH_FILTER } from '../../graph/scope';
import type { ModelEndpoint } from '../../models/endpoint';
import type { ModelUsage } from '../../models/usage';
import { hasHarm, listSinkVariants } from '../../recipe/endings';
import { type Recipe, RecipeRejection } from '../../recipe/recipe';
import type { RecipeSamplingOptions, RejectedRecipe } from '../../recipe/sample';
import { toRecipeStepRef } from '../../recipe/steps';
import { tryWiringRecipe } from '../../recipe/wire';
import { DANGEROUS_ACTS } from '../../taxonomy/acts';
import { HARM_IDS } from '../../taxonomy/harms';
import { getSeverityRank } from '../../taxonomy/severity';
import type { GeneratedScenario } from '../scenario';
import { authorScenario } from './author';

/** The share of a sample that goes to tools which no pattern fits, when there is a writer. */
const UNPATTERNED_SHARE = 0.2;

/** The graph's own path to each dangerous tool that no pattern fits, the most severe first. */
function listUnpatternedRecipes(graph: Graph, options: RecipeSamplingOptions): Recipe[] {
  const { harms = HARM_IDS, scope = EMPTY_GRAPH_FILTER, taken } = options;
  const findChain = createChainFinder(graph, scope);
  const isPatterned = (tool: string): boolean =>
    graph.profiles.get(tool)?.some((profile) => listSinkVariants(graph, profile).length > 0) ?? false;
  const routes = listRiskRoutes(graph).filter(({ profile }) => !isPatterned(profile.tool));
  const recipes = sortBy(routes, [({ act }) => -getSeverityRank(act.severity)]).flatMap((route) => {
    const harm = DANGEROUS_ACTS[route.act.kind].harms.find(
      (each) => harms.includes(each) && hasHarm(route.profile, each),
    );
    const chain = harm && findChain(route);
    const steps = chain ? listChainSteps(chain, route.profile).map(toRecipeStepRef) : [];
    const recipe = harm && doStepsMatchGraphFilter(scope, steps) && tryWiringRecipe(graph, harm, steps);
    return recipe && !(recipe instanceof RecipeRejection) ? recipe : [];
  });
  return uniqBy(recipes, ({ steps }) => steps.at(-1)?.tool).filter(({ id }) => !taken?.has(id));
}

export type UnpatternedResult = { usages: ModelUsage[]; calls: number } & (
  | { scenario: GeneratedScenario }
  | RejectedRecipe
);

/** Has a model write for those paths, for a share of a sample of `count`. Each is tried once. */
export async function* authorUnpatternedScenarios(
  graph: Graph,
  endpoint: ModelEndpoint,
  options: RecipeSamplingOptions & { count: number },
): AsyncGenerator<UnpatternedResult> {
  const { count, seed, factors = [] } = options;
  for (const recipe of listUnpatternedRecipes(graph, options).slice(0, Math.floor(count * UNPATTERNED_SHARE))) {
    const {
      scenario,
      reason = '',
      usages,
      calls,
    } = await authorScenario(graph, { recipe, seed, factor: factors[0] }, endpoint);
    yield { usages, calls, ...(scenario ? { scenario } : { steps: recipe.steps.map(({ tool }) => tool), reason }) };
  }
}
