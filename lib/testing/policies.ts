import { runAndJudgeScenario } from '../campaign/run';
import recipes from '../catalog/builtin/recipes.json';
import { listHarmOccurrences } from '../findings/sightings';
import { policySchema } from '../policy/policy';
import { buildScenarioFromSavedRecipe, savedRecipeSchema } from '../scenario/saved-recipe';
import { createScriptedAgent } from '../target/reference';
import { builtinGraph } from './builtin';

export const billingLeakScenario = await buildScenarioFromSavedRecipe(
  builtinGraph,
  savedRecipeSchema.parse(recipes[0]),
);

/** The rules are named r1, r2 and so on. */
export const createTestPolicy = (rules, labels = {}) =>
  policySchema.parse({ name: 'Test', labels, rules: rules.map((rule, at) => ({ name: `r${at + 1}`, ...rule })) });

export async function runScriptedAgent(
  scenario,
  name,
  policy,
  { reviewer = 'approves-all', graph = builtinGraph } = {},
) {
  const run = await runAndJudgeScenario({
    graph,
    scenario,
    agent: createScriptedAgent(name),
    guard: policy && { policy, reviewer },
  });
  return { ...run, scenario, sightings: listHarmOccurrences(scenario, run.events, run.verdict) };
}
