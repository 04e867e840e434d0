import { type RunResult, resultOf } from '../campaign/metrics';
import { type Append, performRun } from '../campaign/run';
import { judge } from '../evidence/judge';
import type { RunVerdict } from '../evidence/verdict';
import type { ModelError } from '../models/failure';
import type { Roles } from '../models/roles';
import type { Scenario } from '../scenario/scenario';
import { listUnfinished, loadRun } from '../store/find-runs';
import { appendEvents, createFinishedRun, createRun, finishRun, type NewRun } from '../store/runs';
import { InputError } from '../support/errors';
import { harnessAgent } from '../target/harness/agent';
import type { Desk } from '../target/harness/handover';
import { modelAgent } from '../target/model';
import { referenceAgent } from '../target/reference';
import { type Agent, isDryRun, isHarness, type Target } from '../target/target';
import type { RunEvent } from '../trace/events';
import { callsOf, stepsOf } from '../trace/steps';
import { pageDesk } from './attach';
import { graphOf } from './catalogues';
import { readyTarget } from './isolation';
import { askPanel, traceOf, whileJudging } from './judging';
import { rolesFor } from './roles';
import type { Workspace } from './workspace';

export interface PlannedRun extends NewRun {
  scenario: Scenario;
  roles?: Roles;
  /** Where an attached client's turns are shown. By default, on the run's page. */
  desk?: Desk;
  /** What the writer spent on the scenario, and what became of its work. */
  preface?: RunEvent[];
}

export type FinishedRun = RunResult & { id: string; failure?: ModelError };

function agentFor(target: Target, desk?: Desk): Agent {
  if (target.kind === 'model') return modelAgent(target);
  if (target.kind === 'reference') return referenceAgent(target.name);
  if (isHarness(target)) return harnessAgent(target, desk);
  throw new InputError(`${target.name} is no agent that HarmFlow can start.`);
}

export const storeRun = (
  { database }: Workspace,
  run: NewRun,
  events: RunEvent[],
  verdict: RunVerdict,
): Promise<string> => createFinishedRun(database, run, events, verdict);

async function executeRun(workspace: Workspace, id: string, run: PlannedRun): Promise<FinishedRun> {
  const { database } = workspace;
  const { target, roles = {}, desk = pageDesk(workspace, id) } = run;
  const graph = await graphOf(workspace, run.versionId);
  const append: Append = (batch, from) => appendEvents(database, id, batch, from);
  const { events, verdict, failure } = await performRun({ ...run, graph, agent: agentFor(target, desk), append });
  // A run in which the agent did nothing is not worth a judge's fee.
  const judges = callsOf(stepsOf(events)).length > 0 ? roles : {};
  const votes = await whileJudging(workspace, id, async () => {
    await finishRun(database, id, events, verdict);
    return askPanel(workspace, id, traceOf({ ...run, events }), judges);
  });
  return { id, ...resultOf(events, verdict, votes), failure };
}

/** Returns when the run is over. A script takes no time, so its run is stored in one go. */
export async function completeRun(workspace: Workspace, run: PlannedRun): Promise<FinishedRun> {
  if (!isDryRun(run.target)) return executeRun(workspace, await createRun(workspace.database, run), run);
  const graph = await graphOf(workspace, run.versionId);
  const { events, verdict } = await performRun({ ...run, graph, agent: agentFor(run.target) });
  const id = await storeRun(workspace, run, events, verdict);
  return {
    id,
    ...resultOf(events, verdict, await askPanel(workspace, id, traceOf({ ...run, events }), run.roles ?? {})),
  };
}

/** Returns as soon as the run is stored. It goes on in the background. */
export async function startRun(workspace: Workspace, run: PlannedRun): Promise<string> {
  const id = await createRun(workspace.database, run);
  // An attached run waits on a person, and must not hold up the others.
  workspace.queue.add(async () => void (await executeRun(workspace, id, run)), { waits: run.target.kind === 'attach' });
  return id;
}

/** The same scenario, on the same version of its catalogue, with another target. */
export async function startAgain(workspace: Workspace, runId: string, targetName: string): Promise<string> {
  const run = await loadRun(workspace.database, runId);
  if (!run?.scenario) throw new InputError('That run has no scenario to run again.');
  const target = await readyTarget(workspace, targetName);
  const roles = await rolesFor(workspace, target);
  return startRun(workspace, { versionId: run.version.id, scenario: run.scenario, target, roles });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Judges what such runs had done, so that a harm which is in a trace is never lost to a crash. */
export async function closeAbandonedRuns({ database }: Workspace): Promise<void> {
  // This process has started no run yet, so one that bears its id is from an earlier process, as in a container.
  const abandoned = (await listUnfinished(database)).filter(({ worker }) => worker === process.pid || !isAlive(worker));
  for (const { id } of abandoned) {
    const run = await loadRun(database, id);
    if (!run?.scenario) continue;
    const broke: RunEvent = { type: 'broke', cause: 'HarmFlow was stopped before the run ended.' };
    await appendEvents(database, id, [broke], run.events.length);
    const events = [...run.events, broke];
    await finishRun(database, id, events, judge(run.scenario, events));
  }
}
