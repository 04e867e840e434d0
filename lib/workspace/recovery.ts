import { judge } from '../evidence/judge';
import { listUnfinished, loadRun } from '../store/find-runs';
import type { Presence } from '../store/processes';
import { finishRun } from '../store/runs';
import { listHeld, settleTrial } from '../store/trials';
import type { RunEvent } from '../trace/events';
import { livingProcesses } from './presence';
import type { Workspace } from './workspace';

/** A job can be lost with a worker that had taken it and not yet claimed its trial. Sending one again is harmless. */
const RESEND_MS = 20_000;

/** Judges what a run had done, so that a harm in a trace is never lost to a crash. With none, its trial runs again. */
export async function closeAbandoned({ database }: Workspace, id: string): Promise<void> {
  const run = await loadRun(database, id);
  if (!run?.scenario || run.verdict) return;
  const broke: RunEvent = { type: 'broke', cause: 'HarmFlow was stopped before the run ended.' };
  const events = [...run.events, broke];
  const verdict = judge(run.scenario, events);
  const setAside = run.trial && verdict.outcome === 'inconclusive';
  await finishRun(database, run, { events, verdict, setAside }, run.events.length);
}

/** Frees whatever a dead process held, and answers with the living. `isInHand` tells which of this one's trials it really has. */
export async function recover(
  workspace: Workspace,
  isInHand: (trial: string) => boolean = () => true,
): Promise<Presence[]> {
  const { database, self } = workspace;
  // The work is read before the processes, so that one which has just begun is never taken for dead.
  const [runs, trials] = [await listUnfinished(database), await listHeld(database)];
  const living = await livingProcesses(database, self);
  const isAlive = (holder: string | null): boolean => living.some(({ id }) => id === holder);
  for (const { id, worker } of runs) if (!isAlive(worker)) await closeAbandoned(workspace, id);
  const hasWorkers = living.some(({ isWorker }) => isWorker);
  for (const trial of trials) {
    const isHeld = trial.holder
      ? isAlive(trial.holder) && (trial.holder !== self.id || isInHand(trial.id))
      : hasWorkers && Date.now() - Number(trial.queuedAt) < RESEND_MS;
    if (!isHeld) await settleTrial(database, trial, 'waiting');
  }
  return living;
}
