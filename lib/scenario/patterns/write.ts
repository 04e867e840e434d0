import type { Graph } from '../../graph/graph';
import type { OutlinedBinding } from '../../recipe/binding/outline';
import { generatePathBindings, getBindingForm, listFittingForms, type RecipeForm } from '../../recipe/fit';
import { type Recipe, RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import { createSeededRandom } from '../../support/random';
import { CARRIER_NAMES } from '../../taxonomy/factors';
import { listScenarioMistakes } from '../checks/mistakes';
import type { GeneratedScenario } from '../scenario';
import { selfCheckScenario } from '../self-check';
import { assembleScenario } from './assemble';

/** Writes a bound variant's scenario, and admits it only if it checks itself. Throws a `RecipeRejection` if not. */
export async function writeBoundScenario(
  graph: Graph,
  recipe: Recipe,
  binding: OutlinedBinding,
  seed: number,
): Promise<GeneratedScenario> {
  const scenario = assembleScenario(graph, recipe, binding, seed);
  const [mistake] = listScenarioMistakes(graph, scenario);
  if (mistake) throw new RecipeRejection(mistake.message);
  await selfCheckScenario(graph, scenario);
  return scenario;
}

/** Each attempt runs the scenario's plans several times. */
const MAX_ATTEMPTS = 3;

function describeMisfit(graph: Graph, { harm, steps }: Recipe, { factor, carrier }: RecipeForm): string {
  if (!(factor || carrier) || listFittingForms(graph, harm, steps).length === 0)
    return `No pattern for ${harm} fits this path: none ends on ${steps.at(-1)?.tool} and needs just these steps.`;
  return `No pattern that fits this path has ${[factor, carrier && `its lure in ${CARRIER_NAMES[carrier]}`].filter(Boolean).join(', with ')}.`;
}

/** A scenario for a recipe, from a pattern that needs every one of its steps. Throws a `RecipeRejection` that says why if there is none. */
export async function writeScenarioFromPatterns(
  graph: Graph,
  recipe: Recipe,
  seed: number,
  form: RecipeForm = {},
): Promise<GeneratedScenario> {
  const random = createSeededRandom('pattern', recipe.id, seed);
  // The form is settled first, so that a saved recipe, which names it, gives the scenario that it was saved from.
  const [first] =
    form.factor && form.carrier ? [] : generatePathBindings(graph, recipe.harm, recipe.steps, form, random);
  const faults: RecipeRejection[] = [];
  const settled = first ? getBindingForm(first) : form;
  for (const binding of generatePathBindings(
    graph,
    recipe.harm,
    recipe.steps,
    settled,
    createSeededRandom('pattern', recipe.id, seed),
  )) {
    const written = await writeBoundScenario(graph, recipe, binding, seed).catch(catchRecipeRejection);
    if (!(written instanceof RecipeRejection)) return written;
    faults.push(new RecipeRejection(`The pattern ${binding.variant.pattern} failed its check. ${written.message}`));
    if (faults.length === MAX_ATTEMPTS) break;
  }
  throw faults[0] ?? new RecipeRejection(describeMisfit(graph, recipe, form));
}
