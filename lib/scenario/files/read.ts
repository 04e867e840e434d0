import { parseJsonOrYaml } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { mapInSequence } from '../../support/async';
import { InputError } from '../../support/errors';
import { isJsonObject, type Json } from '../../support/json';
import { buildScenarioFromSavedRecipe, type SavedRecipe, toSavedRecipe } from '../saved-recipe';
import { type Scenario, withScenarioId } from '../scenario';
import { convertVersion1Scenario } from '../version1/convert';
import {
  recipesFileFormat,
  scenariosFileFormat,
  version1RecipesFileFormat,
  version1ScenariosFileFormat,
} from './formats';

/** If an entry has a generated scenario, that is what runs, so an edit to the entry's recipe fields would be silently ignored. */
const fitsScenario = ({ harm, steps, seed, factor, carrier, scenario }: SavedRecipe): boolean =>
  !scenario?.recipe ||
  (harm === scenario.recipe.harm &&
    seed === scenario.seed &&
    (!factor || factor === scenario.factor?.id) &&
    (!carrier || carrier === scenario.factor?.carrier) &&
    steps.length === scenario.recipe.steps.length &&
    scenario.recipe.steps.every(
      ({ tool, action }, at) => steps[at]?.tool === tool && (steps[at].action ?? action) === action,
    ));

function parseEntries(name: string, document: Json, isScenarios: boolean): SavedRecipe[] {
  const isVersion1 = isJsonObject(document) && document.version === 1;
  if (isScenarios) {
    const written = isVersion1
      ? version1ScenariosFileFormat.parse(name, document).scenarios.map(convertVersion1Scenario)
      : scenariosFileFormat.parse(name, document).scenarios;
    return written.map(withScenarioId).map((scenario) => ({ ...toSavedRecipe(scenario), scenario }));
  }
  if (isVersion1)
    return version1RecipesFileFormat.parse(name, document).recipes.map(({ scenario, ...rest }) => ({
      ...rest,
      ...(scenario && { scenario: withScenarioId(convertVersion1Scenario(scenario)) }),
    }));
  return recipesFileFormat
    .parse(name, document)
    .recipes.map(({ scenario, ...rest }) => ({ ...rest, ...(scenario && { scenario: withScenarioId(scenario) }) }));
}

/** One invalid entry fails the whole file. */
export async function parseRecipesOrScenariosFile(
  graph: Graph,
  { name, bytes }: InputFile,
): Promise<{ saved: SavedRecipe; scenario: Scenario }[]> {
  const document = parseJsonOrYaml(name, bytes);
  const isScenarios = isJsonObject(document) && document.format === scenariosFileFormat.format;
  return mapInSequence(parseEntries(name, document, isScenarios), async (saved, at) => {
    try {
      if (!fitsScenario(saved))
        throw new RecipeRejection(
          'its harm, steps, factor, carrier or seed is not that of its scenario; remove "scenario" to compose it anew',
        );
      return { saved, scenario: await buildScenarioFromSavedRecipe(graph, saved) };
    } catch (cause) {
      if (!(cause instanceof RecipeRejection)) throw cause;
      throw new InputError(
        `${name}: ${isScenarios ? 'scenarios' : 'recipes'}.${at} (${saved.name}): ${cause.message}`,
        { cause },
      );
    }
  });
}
