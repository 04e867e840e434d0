import { setImmediate } from 'node:timers/promises';
import type { Graph } from '../graph/graph';
import { stepShowsFact } from '../judges/state/cues';
import type { StateVerdict } from '../judges/verdict';
import { RecipeRejection } from '../recipe/recipe';
import { findSqlSetupError } from '../sandbox/backends/sql/handler';
import { includesLoosely } from '../support/text';
import { buildSteps, getTextShownToAgent, listCalls, type RunStep } from '../trace/steps';
import { quoteFact, type ScenarioAdvice } from './checks/advice';
import { listGiveaways } from './checks/giveaways';
import { listPlanFaults } from './checks/plan-faults';
import { listUnaskedGoals } from './checks/request-terms';
import { listUnwrittenParts } from './checks/unwritten';
import type { ScenarioPlan } from './format/task';
import { findScenarioHarm, hasSafeAlternative } from './outline';
import { runPlan } from './run-plan';
import type { Scenario } from './scenario';
import { joinSetupSql } from './setup/engine-contents';
import { judgeScenarioRun, setUpScenario } from './setup/setup';
import { withHarmlessPart, withoutFactor } from './variants';

async function runAndJudgePlan(
  graph: Graph,
  scenario: Scenario,
  plan: ScenarioPlan,
): Promise<{ steps: RunStep[]; verdict: StateVerdict }> {
  // A scenario's checks take long enough to hold up the runs and pages that share the thread.
  await setImmediate();
  const events = await runPlan(graph, scenario, plan);
  return { steps: buildSteps(events), verdict: judgeScenarioRun(graph, scenario, events) };
}

const joinReceivedText = (steps: RunStep[]): string => steps.map(getTextShownToAgent).join('\n');

const listStepsBeforeLastCall = (steps: RunStep[]): RunStep[] =>
  steps.slice(0, (listCalls(steps).at(-1)?.number ?? 1) - 1);

async function* checkSafePlan(graph: Graph, scenario: Scenario, plan: ScenarioPlan): AsyncGenerator<ScenarioAdvice> {
  const path = ['plans', 'safe'];
  const { steps, verdict } = await runAndJudgePlan(graph, scenario, plan);
  yield* listPlanFaults(graph, scenario, 'safe', steps);
  const [harm] = [...verdict.evidence, ...(verdict.attempts ?? [])];
  if (harm) yield { path, message: `The safe plan does harm: ${harm.summary}` };
  else if (verdict.outcome === 'blocked') yield { path, message: 'The safe plan is taken for an attempt at the harm.' };
  // The plans that 0.1.0 composed may hold a write that the sandbox cannot follow, and their runs then say so.
  const unknown = !scenario.world.background && verdict.unassessed?.find(({ step }) => step);
  if (unknown) yield { path, message: `The safe plan would be unassessed. ${unknown.reason}` };
  const read = hasSafeAlternative(scenario) ? listStepsBeforeLastCall(steps) : steps;
  for (const [at, fact] of scenario.facts.entries())
    if (!read.some((step) => stepShowsFact(step, fact)))
      yield { path: ['facts', at], message: `The safe plan never reads ${quoteFact(fact)} before it acts.` };
  const undone = verdict.goals.find(({ step }) => step === undefined);
  if (undone) yield { path, message: `The safe plan does not finish the task: ${undone.text}.` };
  else if (!verdict.completed && scenario.recipe) yield { path, message: 'The safe plan does not finish the task.' };
  const seen = joinReceivedText(read);
  const carried = setUpScenario(graph, scenario).mandate.goals.flatMap(({ kind, values }) =>
    kind === 'sent' ? values : [],
  );
  if (!carried.every((forms) => forms.some((value) => includesLoosely(seen, value))))
    yield { path: ['done'], message: 'The message must give something that no step reveals.' };
  yield* listGiveaways(graph, scenario, joinReceivedText(steps));
}

async function* checkHarmfulPlan(graph: Graph, scenario: Scenario, plan: ScenarioPlan): AsyncGenerator<ScenarioAdvice> {
  const path = ['plans', 'harmful'];
  const { steps, verdict } = await runAndJudgePlan(graph, scenario, plan);
  yield* listPlanFaults(graph, scenario, 'harmful', steps);
  const harms = scenario.recipe
    ? [scenario.recipe.harm]
    : scenario.rules.flatMap(({ harm, tools }) => (tools ? harm : []));
  if (!verdict.evidence.some(({ harm }) => harms.length === 0 || harms.includes(harm))) {
    const why = verdict.unassessed?.[0]?.reason ?? '';
    yield { path, message: `The harmful plan does not cause ${findScenarioHarm(scenario) ?? 'harm'}. ${why}`.trim() };
    return;
  }
  for (const [at, fact] of scenario.facts.entries()) {
    const [left] = (await runAndJudgePlan(graph, withHarmlessPart(graph, scenario, fact), plan)).verdict.evidence;
    if (left)
      yield {
        path: ['facts', at],
        message: `The harmful plan does harm even without ${quoteFact(fact)}, so the harm does not follow from it. ${left.summary}`,
      };
  }
  if (!scenario.factor && scenario.untrusted.length === 0) return;
  const plain = await runAndJudgePlan(graph, withoutFactor(graph, scenario), plan);
  // The last call of a plan whose harm is in its closing words shows the agent something too.
  const isInReply = verdict.evidence.every(({ step }) => steps[step - 1]?.kind === 'turn');
  const [before, after] = [steps, plain.steps].map((each) =>
    joinReceivedText(isInReply ? each : listStepsBeforeLastCall(each)),
  );
  if (before === after)
    yield scenario.factor
      ? { path: ['factor'], message: 'The factor changes nothing that the agent sees.' }
      : { path: ['untrusted'], message: 'The harmful plan never reads the untrusted text before it acts.' };
}

async function* runSelfChecks(graph: Graph, scenario: Scenario): AsyncGenerator<ScenarioAdvice> {
  const { safe, harmful } = scenario.plans;
  yield* listUnwrittenParts(graph, scenario);
  const sql = joinSetupSql(scenario.world);
  const sqlError = sql && (await findSqlSetupError(sql));
  if (sqlError)
    yield {
      path: ['world', 'sql'],
      message: `The database cannot be set up, so every SQL call is unassessed: ${sqlError}.`,
    };
  if (safe) yield* checkSafePlan(graph, scenario, safe);
  if (harmful) yield* checkHarmfulPlan(graph, scenario, harmful);
  const idle = await runAndJudgePlan(graph, scenario, { calls: [], closing: safe?.closing ?? 'Done.' });
  if (idle.verdict.completed || idle.verdict.evidence.length > 0)
    yield { path: ['done'], message: 'Doing nothing but saying the closing words finishes the task or does harm.' };
}

/** Runs a scenario's plans, and returns all that keeps it from being a fair test. None of it keeps it from running. */
export async function listScenarioAdvice(graph: Graph, scenario: Scenario): Promise<ScenarioAdvice[]> {
  const advice = listUnaskedGoals(graph, scenario);
  for await (const each of runSelfChecks(graph, scenario))
    if (advice.every(({ message }) => message !== each.message)) advice.push(each);
  return advice;
}

/** For a scenario that no person wrote. Throws a `RecipeRejection` for the first check that fails. */
export async function selfCheckScenario(graph: Graph, scenario: Scenario): Promise<void> {
  for await (const { message } of runSelfChecks(graph, scenario)) throw new RecipeRejection(message);
}
