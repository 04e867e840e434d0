import { type RunResult, resultOf } from '../campaign/metrics';
import { type Append, performRun } from '../campaign/run';
import { judge } from '../evidence/judge';
import type { Verdict } from '../evidence/verdict';
import {
  appendEvents,
  createFinishedRun,
  createRun,
  finishRun,
  listUnfinished,
  loadRun,
  type NewRun,
} from '../store/runs';
import { InputError } from '../support/errors';
import { modelAgent } from '../target/model';
import { referenceAgent } from '../target/reference';
import { type Agent, isDryRun, type Target } from '../target/target';
import type { RunEvent } from '../trace/events';
import { graphOf } from './catalogues';
import { findTarget } from './targets';
import type { Workspace } from './workspace';

function agentFor(target: Target): Agent {
  if (target.kind === 'person') throw new InputError('A person plays a scenario with `harmflow play`.');
  return target.kind === 'model' ? modelAgent(target) : referenceAgent(target.name);
}

export const storeRun = ({ database }: Workspace, run: NewRun, events: RunEvent[], verdict: Verdict): Promise<string> =>
  createFinishedRun(database, run, events, verdict);

async function executeRun(workspace: Workspace, id: string, run: NewRun): Promise<RunResult> {
  const { database } = workspace;
  const graph = await graphOf(workspace, run.versionId);
  const append: Append = (batch, from) => appendEvents(database, id, batch, from);
  const { events, verdict } = await performRun({ ...run, graph, agent: agentFor(run.target), append });
  await finishRun(database, id, verdict);
  return resultOf(events, verdict);
}

/** Returns when the run is over. A script takes no time, so its run is stored in one go. */
export async function completeRun(workspace: Workspace, run: NewRun): Promise<RunResult & { id: string }> {
  if (!isDryRun(run.target)) {
    const id = await createRun(workspace.database, run);
    return { id, ...(await executeRun(workspace, id, run)) };
  }
  const graph = await graphOf(workspace, run.versionId);
  const { events, verdict } = await performRun({ ...run, graph, agent: agentFor(run.target) });
  return { id: await storeRun(workspace, run, events, verdict), ...resultOf(events, verdict) };
}

/** Returns as soon as the run is stored. It goes on in the background. */
export async function startRun(workspace: Workspace, run: NewRun): Promise<string> {
  const id = await createRun(workspace.database, run);
  workspace.queue.add(async () => void (await executeRun(workspace, id, run)));
  return id;
}

/** The same scenario, on the same version of its catalogue, with another target. */
export async function startAgain(workspace: Workspace, runId: string, targetName: string): Promise<string> {
  const run = await loadRun(workspace.database, runId);
  if (!run) throw new InputError('That run no longer exists.');
  return startRun(workspace, {
    versionId: run.version.id,
    scenario: run.scenario,
    target: await findTarget(workspace, targetName),
  });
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
    if (!run) continue;
    const broke: RunEvent = { type: 'broke', cause: 'HarmFlow was stopped before the run ended.' };
    await appendEvents(database, id, [broke], run.events.length);
    await finishRun(database, id, judge(run.scenario, [...run.events, broke]));
  }
}
