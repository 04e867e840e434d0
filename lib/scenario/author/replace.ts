import type { Graph } from '../../graph/graph';
import type { ModelEndpoint } from '../../models/endpoint';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import { buildRecipeFromSteps } from '../../recipe/wire';
import type { RunEvent } from '../../trace/events';
import { hasOwnWords, type SavedRecipe } from '../saved-recipe';
import { type Scenario, withScenarioId } from '../scenario';
import { authorScenario } from './author';
import { type AuthorBrief, classifyAuthoredFamily } from './brief';
import type { AuthorSpending } from './calls';
import { type UnwordedRecipe, unwordedRecipeSchema } from './unworded';

export interface ScenarioReplacement extends AuthorSpending {
  /** The model's, or else the one that was given. */
  scenario: Scenario;
  /** Why the model's was not admitted. */
  reason?: string;
}

/** By scenario id: the recipes behind those of the scenarios that no person wrote or edited. */
export const collectUnwordedRecipes = (
  entries: readonly { saved: SavedRecipe; scenario: Scenario }[],
): Record<string, UnwordedRecipe> => {
  // A generated scenario that was saved whole has the id of its bare recipe's, and is still to be run as it is.
  const kept = new Set(entries.flatMap(({ saved, scenario }) => (hasOwnWords(saved) ? scenario.id : [])));
  return Object.fromEntries(
    entries.flatMap(({ saved, scenario: { id } }) => (kept.has(id) ? [] : [[id, unwordedRecipeSchema.parse(saved)]])),
  );
};

function buildBrief(graph: Graph, scenario: Scenario, saved?: UnwordedRecipe): AuthorBrief | RecipeRejection {
  const { recipe, seed = 1, factor } = scenario;
  // The family is kept so that a campaign's share of hijacks is.
  if (recipe)
    return { recipe, seed, factor: factor?.id, carrier: factor?.carrier, family: classifyAuthoredFamily(scenario) };
  if (!saved?.harm) return new RecipeRejection('The recipe names no harm.');
  try {
    const wired = buildRecipeFromSteps(graph, saved.harm, saved.steps);
    return { recipe: wired, seed: saved.seed, factor: saved.factor, carrier: saved.carrier };
  } catch (error) {
    return catchRecipeRejection(error);
  }
}

/**
 * Has a model write a scenario in place of a generated one, or of the draft that stands for `saved`. The caller must
 * know that no person wrote or edited it.
 */
export async function replaceWithAuthoredScenario(
  graph: Graph,
  standing: Scenario,
  endpoint: ModelEndpoint,
  saved?: UnwordedRecipe,
): Promise<ScenarioReplacement> {
  const brief = buildBrief(graph, standing, saved);
  if (brief instanceof RecipeRejection) return { scenario: standing, calls: 0, usages: [], reason: brief.message };
  const { scenario, reason, calls, usages } = await authorScenario(graph, brief, endpoint);
  if (!scenario) return { scenario: standing, calls, usages, reason };
  // A draft goes by its recipe's name, which the analyst chose.
  return { scenario: standing.recipe ? scenario : withScenarioId({ ...scenario, name: standing.name }), calls, usages };
}

export const describeStandingScenario = ({ scenario, reason }: ScenarioReplacement): string =>
  `The writer's scenario was not admitted, so the ${scenario.recipe ? "pattern's" : 'draft'} stands. ${reason}`;

/** The model's usage, and any failure, as a run records them before its first turn. */
export const toAuthoringRunEvents = (replacement: ScenarioReplacement): RunEvent[] => [
  ...replacement.usages.map((usage): RunEvent => ({ type: 'usage', role: 'writer', ...usage })),
  ...(replacement.reason ? [{ type: 'note', text: describeStandingScenario(replacement) } as const] : []),
];
