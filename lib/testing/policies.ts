import { performRun } from '../campaign/run';
import recipes from '../catalog/builtin/recipes.json';
import { sightingsOf } from '../findings/sightings';
import { policySchema } from '../policy/policy';
import { savedRecipeSchema, scenarioOf } from '../scenario/files';
import { referenceAgent } from '../target/reference';
import { builtin } from './builtin';

export const billing = await scenarioOf(builtin, savedRecipeSchema.parse(recipes[0]));

/** The rules are named r1, r2 and so on. */
export const policyOf = (rules, labels = {}) =>
  policySchema.parse({ name: 'Test', labels, rules: rules.map((rule, at) => ({ name: `r${at + 1}`, ...rule })) });

export async function dryRun(scenario, name, policy, { reviewer = 'approves-all', graph = builtin } = {}) {
  const run = await performRun({ graph, scenario, agent: referenceAgent(name), guard: policy && { policy, reviewer } });
  return { ...run, scenario, sightings: sightingsOf(scenario, run.events, run.verdict) };
}
