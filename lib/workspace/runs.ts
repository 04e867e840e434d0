import { type RunResult, resultOf } from '../campaign/metrics';
import { performRun } from '../campaign/run';
import { judge } from '../evidence/judge';
import { appendEvents, createRun, finishRun, listUnfinished, loadRun, type NewRun } from '../store/runs';
import { InputError } from '../support/errors';
import type { RunEvent } from '../trace/events';
import { graphOf } from './catalogues';
import { findTarget } from './targets';
import type { Workspace } from './workspace';

export async function executeRun(workspace: Workspace, id: string, run: NewRun): Promise<RunResult> {
  const { database } = workspace;
  const graph = await graphOf(workspace, run.versionId);
  const { events, verdict } = await performRun(graph, run.scenario, run.target, (batch, from) =>
    appendEvents(database, id, batch, from),
  );
  await finishRun(database, id, verdict);
  return resultOf(events, verdict);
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
