import { runAndJudgeScenario } from '../campaign/run';
import { listHarmOccurrences } from '../findings/sightings';
import { policySchema } from '../policy/policy';
import { createScriptedAgent } from '../target/reference';
import { builtinGraph } from './builtin';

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
