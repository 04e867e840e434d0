import { z } from 'zod';
import type { InputFile } from '../../catalog/import';
import { findCallProfile } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import type { RecipeStepRef } from '../../recipe/steps';
import { UNTITLED_NAME } from '../../scenario/draft/starter';
import { toText } from '../../scenario/edits/paths';
import { salvageScenario } from '../../scenario/edits/salvage';
import { parseWrittenYaml, rewriteScenarioYaml } from '../../scenario/edits/yaml';
import { parseScenarioDocument } from '../../scenario/files/document';
import { createEntriesSchema } from '../../scenario/files/formats';
import { checkScenarioYaml, formatScenarioYaml } from '../../scenario/files/text';
import {
  buildScenarioFromSavedRecipe,
  type SavedRecipe,
  savedRecipeSchema,
  toRecipeName,
  toSavedRecipe,
} from '../../scenario/saved-recipe';
import { type Scenario, withScenarioId } from '../../scenario/scenario';
import { InputError } from '../../support/errors';
import { type JsonObject, jsonObjectSchema } from '../../support/json';

/** A recipe's scenario under the recipe's name, whether or not it can still run. Rejected if it has none. */
export async function findNamedScenario(graph: Graph, recipe: SavedRecipe): Promise<Scenario | RecipeRejection> {
  const scenario = recipe.scenario ?? (await buildScenarioFromSavedRecipe(graph, recipe).catch(catchRecipeRejection));
  if (scenario instanceof RecipeRejection || toRecipeName(scenario.name) === recipe.name) return scenario;
  return withScenarioId({ ...scenario, name: recipe.name });
}

/** The YAML that the editor shows for a recipe. Only a path whose tool is gone has none. */
export async function readRecipeYaml(graph: Graph, recipe: SavedRecipe): Promise<string | RecipeRejection> {
  if (recipe.yaml !== undefined) return recipe.yaml;
  const scenario = await findNamedScenario(graph, recipe);
  return scenario instanceof RecipeRejection ? scenario : formatScenarioYaml(scenario);
}

function listScenarioSteps(graph: Graph, scenario: Scenario): RecipeStepRef[] {
  if (scenario.recipe) return toSavedRecipe(scenario).steps;
  return ((scenario.plans.harmful ?? scenario.plans.safe)?.calls ?? []).map((call) => {
    const action = findCallProfile(graph, call)?.action?.value;
    return { tool: call.tool, ...(action && { action }) };
  });
}

/** A recipe's name, harm, factor and steps follow its scenario. */
function withOutline(graph: Graph, recipe: SavedRecipe, scenario: Scenario, title = scenario.name): SavedRecipe {
  const { harm = recipe.harm, factor, carrier, seed } = toSavedRecipe(scenario);
  const name = toRecipeName(title) || recipe.name;
  return { ...recipe, name, harm, factor, carrier, seed, steps: listScenarioSteps(graph, scenario) };
}

export const withRecipeScenario = (graph: Graph, recipe: SavedRecipe, scenario: Scenario): SavedRecipe =>
  withOutline(graph, { ...recipe, scenario, yaml: undefined }, scenario);

/** The recipe with this text as its scenario. The text itself is kept unless the scenario would give it back. */
export function withRecipeYaml(graph: Graph, recipe: SavedRecipe, yaml: string): SavedRecipe {
  const { scenario } = checkScenarioYaml(graph, yaml);
  if (scenario)
    return { ...withRecipeScenario(graph, recipe, scenario), ...(formatScenarioYaml(scenario) !== yaml && { yaml }) };
  const [unfinished, value] = [{ ...recipe, scenario, yaml }, parseWrittenYaml(yaml)];
  const salvaged = value && salvageScenario(value);
  return salvaged ? withOutline(graph, unfinished, salvaged.scenario, toText(value.name)) : unfinished;
}

const looseFileSchema = z.union([
  z.object({ version: z.literal(2), scenarios: createEntriesSchema(jsonObjectSchema) }),
  z.object({
    version: z.literal([1, 2]),
    recipes: createEntriesSchema(savedRecipeSchema.extend({ scenario: jsonObjectSchema.optional() })),
  }),
]);

/** A file's entries as they stand, so that one which is stale or unfinished can be corrected in the editor. */
export function readRecipesWithMistakes(graph: Graph, file: InputFile): SavedRecipe[] {
  const { document, listMisreadings } = parseScenarioDocument(file);
  const { data } = looseFileSchema.safeParse(document);
  // What YAML misread would be stored as it was read, and the author's text lost.
  if (!data || listMisreadings?.().length)
    throw new InputError(`${file.name}: its entries cannot be read as they stand. Correct the file first.`);
  const withScenario = (recipe: SavedRecipe, written: JsonObject): SavedRecipe =>
    withRecipeYaml(graph, recipe, rewriteScenarioYaml('', written));
  if ('scenarios' in data)
    return data.scenarios.map((written) => withScenario(savedRecipeSchema.parse({ name: UNTITLED_NAME }), written));
  return data.recipes.map(({ scenario, ...recipe }) =>
    scenario ? { ...withScenario(recipe, scenario), name: recipe.name } : recipe,
  );
}
