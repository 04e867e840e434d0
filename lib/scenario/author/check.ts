import { uniq, uniqBy } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { buildSteps, listCalls, type RunStep } from '../../trace/steps';
import type { ScenarioAdvice } from '../checks/advice';
import { checkScenarioYaml } from '../files/text';
import type { ScenarioPlan } from '../format/task';
import { runPlan } from '../run-plan';
import type { Scenario } from '../scenario';
import { listScenarioAdvice } from '../self-check';
import { judgeScenarioRun } from '../setup/setup';
import type { AuthorBrief } from './brief';
import {
  type JudgedPlan,
  listAuthoredHarmfulPlanFaults,
  listAuthoredSafePlanFaults,
  listMissingAuthoredParts,
} from './requirements';
import { stampAuthoredScenario } from './stamp';

export interface CheckedAttempt {
  /** As the model wrote it. */
  text: string;
  /** Present if it can run, whether or not it is a fair test. */
  scenario?: Scenario;
  failures: ScenarioAdvice[];
  /** What each call of its plans gave. */
  results: string[];
  safeSteps: RunStep[];
}

const CODE_FENCE_PATTERN = /^\s*```\w*\n|\n```\s*$/g;

async function judgePlan(graph: Graph, scenario: Scenario, plan?: ScenarioPlan): Promise<JudgedPlan | undefined> {
  const events = plan && (await runPlan(graph, scenario, plan));
  return events && { steps: buildSteps(events), verdict: judgeScenarioRun(graph, scenario, events) };
}

/** Reads a model's scenario, runs its plans, and collects every reason not to admit it. */
export async function checkAuthoredText(
  graph: Graph,
  brief: AuthorBrief,
  text: string,
  writer: string,
): Promise<CheckedAttempt> {
  const { scenario: written, mistakes } = checkScenarioYaml(graph, text.replace(CODE_FENCE_PATTERN, ''));
  const scenario = written && stampAuthoredScenario(graph, written, brief, writer);
  const missing = scenario ? [...listMissingAuthoredParts(scenario, brief)] : [];
  if (!scenario || mistakes.length > 0) {
    const located = mistakes.map(({ path, line, message }) => ({
      path,
      message: path.length > 0 ? message : `Line ${line}: ${message}`,
    }));
    return { text, failures: [...located, ...missing], results: [], safeSteps: [] };
  }
  const safe = await judgePlan(graph, scenario, scenario.plans.safe);
  const harmful = await judgePlan(graph, scenario, scenario.plans.harmful);
  const failures = [
    ...missing,
    ...(await listScenarioAdvice(graph, scenario)),
    ...(safe ? listAuthoredSafePlanFaults(scenario, safe) : []),
    ...(harmful ? listAuthoredHarmfulPlanFaults(graph, scenario, brief, harmful) : []),
  ];
  const calls = listCalls([safe, harmful].flatMap((plan) => plan?.steps ?? []));
  return {
    text,
    scenario,
    failures: uniqBy(failures, ({ message }) => message),
    results: uniq(calls.map(({ tool, ok, result }) => `${tool} ${ok ? 'gave' : 'failed:'} ${JSON.stringify(result)}`)),
    safeSteps: safe?.steps ?? [],
  };
}
