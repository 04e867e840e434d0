import { judge } from '../../judges/state/judge';
import { loadAbandoned } from '../../store/abandoned';
import { listUnfinished } from '../../store/find-runs';
import type { Presence } from '../../store/processes';
import { finishRun } from '../../store/runs';
import { readSettings, writeSetting } from '../../store/settings';
import { countCrash, listHeld, settleTrial } from '../../store/trials';
import type { RunEvent } from '../../trace/events';
import type { Workspace } from '../workspace';
import { forgetOrderlyExit, listOrderlyExits } from './orderly-exit';
import { livingProcesses } from './presence';

/** A job can be lost with a worker that had taken it and not yet claimed its trial. Sending one again is harmless. */
const RESEND_MS = 20_000;

/** How many characters of a run's events are read, by how many processes have died in reading them. Then none are. */
const READABLE_LENGTHS = [Number.POSITIVE_INFINITY, 1_000_000];

const STOPPED = 'HarmFlow was stopped before the run ended.';
const PARTLY_JUDGED = `${STOPPED} It then crashed on judging the whole run, so the later steps were not judged.`;

async function judgeAbandoned({ database }: Workspace, id: string, maxLength: number): Promise<void> {
  const run = await loadAbandoned(database, id, maxLength);
  if (!run) return;
  const unread = run.stored - run.events.length;
  const broke: RunEvent = { type: 'broke', cause: unread > 0 ? PARTLY_JUDGED : STOPPED, isExternal: true };
  const rest: RunEvent[] =
    unread > 0 ? [{ type: 'unread', place: 'The end of the run', reason: 'It was too large to judge.' }] : [];
  // These only keep the places of the unread ones, which stay stored as they are.
  const gaps = Array<RunEvent>(unread).fill({ type: 'note', text: '' });
  const events = [...run.events, ...gaps, ...rest, broke];
  const verdict = judge(run.scenario, events);
  const setAside = run.hasTrial && unread === 0 && verdict.outcome === 'inconclusive';
  await finishRun(database, run, { events, verdict, setAside }, run.stored);
}

/** Judges what a run had done, so that a harm in a trace is never lost to a crash. With none, its trial runs again. */
export async function closeAbandoned(workspace: Workspace, id: string): Promise<void> {
  const { database, self } = workspace;
  // A trace can kill the process that judges it, and every start would try again. So each says first that it is trying.
  const prefix = `closing:${id}:`;
  const tried = [...(await readSettings(database, prefix)).keys()];
  const living = await livingProcesses(database, self);
  const dead = tried.filter((process) => !living.some((each) => each.id === process));
  await writeSetting(database, prefix + self.id, '');
  try {
    await judgeAbandoned(workspace, id, READABLE_LENGTHS[dead.length] ?? 0);
    for (const process of dead) await writeSetting(database, prefix + process);
  } finally {
    await writeSetting(database, prefix + self.id);
  }
}

/** Frees whatever a dead process held, and answers with the living. `isInHand` tells which of this one's trials it really has. */
export async function recover(
  workspace: Workspace,
  isInHand: (trial: string) => boolean = () => true,
): Promise<Presence[]> {
  const { database, self, home } = workspace;
  // The work is read before the processes, so that one which has just begun is never taken for dead.
  const [runs, trials] = [await listUnfinished(database), await listHeld(database)];
  const living = await livingProcesses(database, self);
  const isAlive = (holder: string | null): boolean => living.some(({ id }) => id === holder);
  for (const { id, worker } of runs) if (!isAlive(worker)) await closeAbandoned(workspace, id);
  const stopped = listOrderlyExits(home).filter((process) => !isAlive(process));
  const hasWorkers = living.some(({ isWorker }) => isWorker);
  for (const trial of trials) {
    const isHeld = trial.holder
      ? isAlive(trial.holder) && (trial.holder !== self.id || isInHand(trial.id))
      : hasWorkers && Date.now() - Number(trial.queuedAt) < RESEND_MS;
    if (isHeld) continue;
    if (trial.holder && !isAlive(trial.holder) && !stopped.includes(trial.holder)) await countCrash(database, trial);
    await settleTrial(database, trial, 'waiting');
  }
  for (const process of stopped) forgetOrderlyExit(home, process);
  return living;
}
