import { escapeRegExp, isEqual } from 'es-toolkit';
import { z } from 'zod';
import { assertNestingWithinLimit } from '../../catalog/document';
import type { Graph } from '../../graph/graph';
import { RecipeRejection } from '../../recipe/recipe';
import { catchRecipeRejection } from '../../recipe/rejection';
import type { RecipeStepRef } from '../../recipe/steps';
import { createDraftScenario } from '../../scenario/draft/draft';
import { isStarterRequest, UNTITLED_NAME } from '../../scenario/draft/starter';
import { findAtPath, setAtPath, toText } from '../../scenario/edits/paths';
import { renameScenarioPerson } from '../../scenario/edits/people';
import { salvageScenario } from '../../scenario/edits/salvage';
import { applyPathChange } from '../../scenario/edits/steps';
import { parseWrittenYaml, rewriteScenarioYaml } from '../../scenario/edits/yaml';
import { checkScenarioEntry } from '../../scenario/files/entry';
import { formatScenarioYaml } from '../../scenario/files/text';
import { hasOwnWords, recipeStepRefSchema, type SavedRecipe, toRecipeName } from '../../scenario/saved-recipe';
import type { Scenario } from '../../scenario/scenario';
import { mapTexts } from '../../scenario/variants';
import { InputError } from '../../support/errors';
import { type Json, type JsonObject, jsonObjectSchema } from '../../support/json';
import { carrierSchema, factorIdSchema } from '../../taxonomy/factors';
import { type HarmId, harmIdSchema } from '../../taxonomy/harms';
import { readRecipeYaml, withRecipeScenario, withRecipeYaml } from './source';

export const recipeEditSchema = z.discriminatedUnion('kind', [
  /** The whole scenario, as the forms or the YAML view have it. It need not be valid. */
  z.object({ kind: z.literal('form'), value: jsonObjectSchema }),
  z.object({ kind: z.literal('yaml'), text: z.string() }),
  z.object({ kind: z.literal('rename'), from: z.string().min(1), to: z.string() }),
  z.object({ kind: z.literal('steps'), steps: z.array(recipeStepRefSchema).max(100) }),
  z.object({ kind: z.literal('harm'), harm: harmIdSchema }),
  z.object({ kind: z.literal('factor'), factor: factorIdSchema.optional(), carrier: carrierSchema.optional() }),
  /** Only these two discard the analyst's words. */
  z.object({ kind: z.literal('compose'), seed: z.int() }),
  z.object({ kind: z.literal('draft') }),
]);
export type RecipeEdit = z.infer<typeof recipeEditSchema>;

function orInputError<T>(result: T | RecipeRejection): T {
  if (result instanceof RecipeRejection) throw new InputError(result.message, { cause: result });
  return result;
}

type ValueChange = (value: JsonObject) => JsonObject | Promise<JsonObject>;

async function changeValue(graph: Graph, recipe: SavedRecipe, change: ValueChange): Promise<SavedRecipe> {
  const yaml = orInputError(await readRecipeYaml(graph, recipe));
  const before = parseWrittenYaml(yaml);
  if (!before) throw new InputError('The YAML cannot be read yet. Correct it first.');
  const after = await change(before);
  // Naming a path is no reason to stop composing it.
  if (!hasOwnWords(recipe) && isEqual({ ...before, name: '' }, { ...after, name: '' }))
    return { ...recipe, name: toRecipeName(toText(after.name)) || UNTITLED_NAME };
  const edited = withRecipeYaml(graph, recipe, rewriteScenarioYaml(yaml, after));
  // The layout is kept only where it may be the analyst's own.
  return recipe.yaml === undefined && edited.scenario ? { ...edited, yaml: undefined } : edited;
}

/** Copies onto `written` only what differs between the other two, so that a default which was typed out stays. */
function applyDifference(written: JsonObject, before: JsonObject, after: JsonObject): JsonObject {
  const changed = Object.keys({ ...before, ...after }).filter((key) => !isEqual(before[key], after[key]));
  return changed.reduce((root, key) => setAtPath(root, [key], after[key]), written);
}

const changeScenario = (
  graph: Graph,
  recipe: SavedRecipe,
  change: (scenario: Scenario) => Promise<Scenario> | Scenario,
  changeRest?: (part: Json) => Json,
): Promise<SavedRecipe> =>
  changeValue(graph, recipe, async (value) => {
    const salvaged = salvageScenario(value);
    if (!salvaged) throw new InputError('The scenario has too many mistakes for that. Correct them first.');
    const { scenario, restore } = salvaged;
    return applyDifference(value, restore(scenario), restore(await change(scenario), changeRest));
  });

async function withPlainDraft(graph: Graph, recipe: SavedRecipe): Promise<SavedRecipe> {
  const scenario = orInputError(await createDraftScenario(graph, recipe).catch(catchRecipeRejection));
  return withRecipeScenario(graph, recipe, scenario);
}

/** A plain draft in which nothing was changed has no words to keep. */
export async function isUntouchedDraft(graph: Graph, recipe: SavedRecipe): Promise<boolean> {
  const { scenario, yaml } = recipe;
  if (!scenario || yaml !== undefined || !isStarterRequest(scenario.request)) return false;
  const draft = await createDraftScenario(graph, recipe).catch(catchRecipeRejection);
  return !(draft instanceof RecipeRejection) && formatScenarioYaml(draft) === formatScenarioYaml(scenario);
}

async function changeSteps(graph: Graph, recipe: SavedRecipe, steps: RecipeStepRef[]): Promise<SavedRecipe> {
  const harm = recipe.harm ?? 'H1';
  if (!hasOwnWords(recipe)) return { ...recipe, harm, steps };
  if (await isUntouchedDraft(graph, recipe)) return withPlainDraft(graph, { ...recipe, harm, steps });
  return changeScenario(graph, recipe, async (scenario) => {
    const changed = orInputError(
      await applyPathChange(graph, scenario, recipe.steps, steps).catch(catchRecipeRejection),
    );
    // A first rule is for the harm that the analyst chose.
    return scenario.rules.length > 0 || scenario.recipe || !recipe.harm
      ? changed
      : { ...changed, rules: changed.rules.map((rule) => ({ ...rule, harm })) };
  });
}

async function changeHarm(graph: Graph, recipe: SavedRecipe, harm: HarmId): Promise<SavedRecipe> {
  if (!hasOwnWords(recipe)) return { ...recipe, harm, factor: undefined, carrier: undefined };
  if (await isUntouchedDraft(graph, recipe)) return withPlainDraft(graph, { ...recipe, harm });
  const holders = [['recipe'], ['rules', 0]];
  return changeValue(graph, { ...recipe, harm }, (value) =>
    holders.reduce((root, path) => (findAtPath(root, path) ? setAtPath(root, [...path, 'harm'], harm) : root), value),
  );
}

/** On a scenario with its own words, the factor is only a label. */
function changeFactor(
  graph: Graph,
  recipe: SavedRecipe,
  { factor, carrier }: Pick<SavedRecipe, 'factor' | 'carrier'>,
): SavedRecipe | Promise<SavedRecipe> {
  if (!hasOwnWords(recipe)) return { ...recipe, factor, carrier };
  return changeValue(graph, recipe, (value) =>
    factor
      ? setAtPath(setAtPath(value, ['factor', 'id'], factor), ['factor', 'carrier'], carrier)
      : setAtPath(value, ['factor'], undefined),
  );
}

export async function applyRecipeEdit(graph: Graph, recipe: SavedRecipe, edit: RecipeEdit): Promise<SavedRecipe> {
  switch (edit.kind) {
    case 'form': {
      assertNestingWithinLimit('The scenario', edit.value);
      // With no typed text to keep, a large world need not go through YAML.
      const { scenario } = recipe.scenario && recipe.yaml === undefined ? checkScenarioEntry(graph, edit.value) : {};
      return scenario ? withRecipeScenario(graph, recipe, scenario) : changeValue(graph, recipe, () => edit.value);
    }
    case 'yaml':
      return withRecipeYaml(graph, recipe, edit.text);
    case 'rename': {
      const { from, to } = edit;
      const name = new RegExp(`(?<!\\p{L})${escapeRegExp(from)}(?!\\p{L})`, 'gu');
      const renameRest = (part: Json): Json => mapTexts(part, (text) => text.replace(name, () => to));
      return changeScenario(graph, recipe, (scenario) => renameScenarioPerson(graph, scenario, from, to), renameRest);
    }
    case 'steps':
      return changeSteps(graph, recipe, edit.steps);
    case 'harm':
      return changeHarm(graph, recipe, edit.harm);
    case 'factor':
      return changeFactor(graph, recipe, edit);
    case 'compose':
      return { ...recipe, seed: edit.seed, scenario: undefined, yaml: undefined };
    case 'draft':
      return withPlainDraft(graph, recipe);
  }
}

/** A scenario and the recipe that holds it have one name, except while its YAML cannot be read. */
export async function withRecipeName(graph: Graph, recipe: SavedRecipe, name: string): Promise<SavedRecipe> {
  const isReadable = recipe.yaml === undefined ? recipe.scenario : parseWrittenYaml(recipe.yaml);
  if (!isReadable || recipe.name === name) return { ...recipe, name };
  return changeValue(graph, recipe, (value) => ({ ...value, name }));
}
