import { judgeScenarioRun } from '../../scenario/setup/setup';
import { findAbandonedRun } from '../../store/abandoned';
import { findUnfinishedRuns } from '../../store/find-runs';
import { findJudgingProcesses, releaseClaimsOfProcess } from '../../store/judging-claims';
import type { ProcessRegistration } from '../../store/processes';
import { saveRunEnding } from '../../store/runs';
import { findSettingsByPrefix, saveOrDeleteSetting } from '../../store/settings';
import { findHeldTrials, recordTrialCrash, releaseHeldTrial } from '../../store/trials';
import type { RunEvent } from '../../trace/events';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { finishAbandonedRecord } from '../gateway/audit';
import type { Workspace } from '../workspace';
import { listCleanlyExitedProcesses, removeCleanExitMarker } from './orderly-exit';
import { loadLiveProcesses } from './presence';

/** A job can be lost with a worker that had taken it and not yet claimed its trial. Sending one again is harmless. */
const RESEND_MS = 20_000;

/**
 * How many characters of a run's events are read, indexed by the number of processes that have died reading them. After
 * that, none are read.
 */
const READABLE_LENGTHS = [Number.POSITIVE_INFINITY, 1_000_000];

const STOPPED_MESSAGE = 'HarmFlow was stopped before the run ended.';
const PARTLY_JUDGED_MESSAGE = `${STOPPED_MESSAGE} It then crashed on judging the whole run, so the later steps were not judged.`;

async function judgeAbandonedRun(workspace: Workspace, id: string, maxLength: number): Promise<void> {
  const { database } = workspace;
  const run = await findAbandonedRun(database, id, maxLength);
  if (!run) return;
  if (!run.scenario) return finishAbandonedRecord(workspace, run);
  const unread = run.stored - run.events.length;
  const broke: RunEvent = {
    type: 'broke',
    cause: unread > 0 ? PARTLY_JUDGED_MESSAGE : STOPPED_MESSAGE,
    isExternal: true,
  };
  const rest: RunEvent[] =
    unread > 0 ? [{ type: 'unread', place: 'The end of the run', reason: 'It was too large to judge.' }] : [];
  // Placeholders that keep the positions of the unread events, which stay stored as they are.
  const gaps = Array<RunEvent>(unread).fill({ type: 'note', text: '' });
  const events = [...run.events, ...gaps, ...rest, broke];
  const verdict = judgeScenarioRun(await loadCatalogueGraph(workspace, run.versionId), run.scenario, events);
  const setAside = run.hasTrial && unread === 0 && verdict.outcome === 'inconclusive';
  await saveRunEnding(database, run, { events, verdict, setAside }, run.stored);
}

/**
 * Judges the steps that a run had taken, so that a harm is never lost to a crash. If there was no harm, its trial runs
 * again.
 */
export async function closeAbandonedRun(workspace: Workspace, id: string): Promise<void> {
  const { database, self } = workspace;
  // A trace can crash the process that judges it, and every start would try again. So each process records its attempt
  // first.
  const prefix = `closing:${id}:`;
  const tried = [...(await findSettingsByPrefix(database, prefix)).keys()];
  const living = await loadLiveProcesses(database, self);
  const dead = tried.filter((process) => !living.some((each) => each.id === process));
  await saveOrDeleteSetting(database, prefix + self.id, '');
  try {
    await judgeAbandonedRun(workspace, id, READABLE_LENGTHS[dead.length] ?? 0);
    for (const process of dead) await saveOrDeleteSetting(database, prefix + process);
  } finally {
    await saveOrDeleteSetting(database, prefix + self.id);
  }
}

/**
 * Releases the runs and trials of dead processes, and returns the live processes. `isInProgress` says whether this
 * process is really running a trial that it has claimed.
 */
export async function recoverFromDeadProcesses(
  workspace: Workspace,
  isInProgress: (trial: string) => boolean = () => true,
): Promise<ProcessRegistration[]> {
  const { database, self, home } = workspace;
  // Runs and trials are read before the processes, so that a process which has just started is never taken for dead.
  const [runs, trials] = [await findUnfinishedRuns(database), await findHeldTrials(database)];
  const judging = await findJudgingProcesses(database);
  const living = await loadLiveProcesses(database, self);
  const isAlive = (holder: string | null): boolean => living.some(({ id }) => id === holder);
  for (const { id, worker } of runs) if (!isAlive(worker)) await closeAbandonedRun(workspace, id);
  for (const process of judging) if (!isAlive(process)) await releaseClaimsOfProcess(database, process);
  const stopped = listCleanlyExitedProcesses(home).filter((process) => !isAlive(process));
  const hasWorkers = living.some(({ isWorker }) => isWorker);
  for (const trial of trials) {
    const isHeld = trial.holder
      ? isAlive(trial.holder) && (trial.holder !== self.id || isInProgress(trial.id))
      : hasWorkers && Date.now() - Number(trial.queuedAt) < RESEND_MS;
    if (isHeld) continue;
    if (trial.holder && !isAlive(trial.holder) && !stopped.includes(trial.holder))
      await recordTrialCrash(database, trial);
    await releaseHeldTrial(database, trial, 'waiting');
  }
  for (const process of stopped) removeCleanExitMarker(home, process);
  return living;
}
