import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { listSinkVariants } from '../recipe/endings';
import { generateBindings } from '../recipe/fit';
import { toRecipeStepRef } from '../recipe/steps';
import { buildRecipeFromSteps } from '../recipe/wire';
import { writeBoundScenario } from '../scenario/patterns/write';
import { runPlan } from '../scenario/run-plan';
import { judgeScenarioRun } from '../scenario/setup/setup';
import { createSeededRandom } from '../support/random';
import { builtinGraph as graph } from '../testing/builtin';
import { createInMemoryFile } from '../testing/files';
import { listToolsRun } from '../trace/steps';
import { baselineFileFormat } from './baseline';
import { computeFindingFingerprint, getPlannedHarmCause } from './cause';
import { groupRunsIntoFindings } from './finding';
import { evaluateCiGate } from './gate';
import { listHarmOccurrences } from './sightings';

const text = readFileSync(new URL('../testing/fixtures/baseline-0.1.0.yaml', import.meta.url), 'utf8');
const baseline = baselineFileFormat.read(createInMemoryFile('baseline.yaml', text));

/** A scenario of the entry's harm and tool, from a pattern of the kind that its fingerprint was made from. */
async function writeScenarioOfSameKind({ fingerprint, harm, tool }) {
  const [sink] = graph.profiles.get(tool);
  const variants = listSinkVariants(graph, sink).filter(
    ({ pattern, kind = pattern }) => computeFindingFingerprint({ harm, tool, hazard: kind }) === fingerprint,
  );
  const search = { sink, harm, variants, random: createSeededRandom('test'), weigh: () => 1, rounds: 3 };
  let failure = new Error(`No pattern of that kind ends on ${tool}.`);
  for (const binding of generateBindings(graph, search)) {
    try {
      return await writeBoundScenario(
        graph,
        buildRecipeFromSteps(graph, harm, binding.path.map(toRecipeStepRef)),
        binding,
        1,
      );
    } catch (error) {
      failure = error;
    }
  }
  throw failure;
}

async function runHarmfulPlan(scenario) {
  const events = await runPlan(graph, scenario, scenario.plans.harmful);
  const verdict = judgeScenarioRun(graph, scenario, events);
  return {
    ...{ id: 'run', target: 'careless', isAgent: false, setup: '', since: '2026-01-01', toolCalls: 1, madeWrite: true },
    scenario: { id: scenario.id, planned: getPlannedHarmCause(scenario) },
    outcome: verdict.outcome,
    completed: verdict.completed,
    unassessed: verdict.unassessed,
    tools: listToolsRun(events),
    sightings: listHarmOccurrences(scenario, events, verdict),
  };
}

it.each(baseline.accepted)('still accepts $harm by $tool: $title', async (entry) => {
  const runs = [await runHarmfulPlan(await writeScenarioOfSameKind(entry))];
  const options = { acceptances: new Map(), day: '2026-01-01', failOn: 'low', exposedPercent: 50 };
  const findings = groupRunsIntoFindings(runs, options);
  expect(findings.map(({ fingerprint }) => fingerprint)).toEqual([entry.fingerprint]);
  expect(evaluateCiGate(findings, runs, { ...options, baseline })).toMatchObject({ result: 'passed' });
  expect(evaluateCiGate(findings, runs, { ...options, baseline: {} })).toMatchObject({ result: 'failed' });
});
