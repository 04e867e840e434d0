import { askJudge } from '../judge/panel/ask-judge';
import { JUDGE_IDS, type ModelVerdict } from '../judge/panel/verdict';
import type { Roles } from '../models/roles';
import { loadRun, runIdsUnder, type StoredRun } from '../store/find-runs';
import { addVote } from '../store/runs';
import { InputError } from '../support/errors';
import { briefingOf } from '../target/briefing';
import type { RunEvent } from '../trace/events';
import { maskTranscript } from '../trace/mask';
import { modelsFor } from './roles';
import type { Workspace } from './workspace';

export interface Trace {
  events: RunEvent[];
  instructions: string;
}

/** What a judge or a file is given of a run. An imported transcript may hold real data, so it is masked unless told not to be. */
export function traceOf(
  { events, target, scenario }: Pick<StoredRun, 'events' | 'target' | 'scenario'>,
  mask = target.kind === 'transcript' && !target.masked,
): Trace {
  const own = target.kind === 'transcript' ? target.instructions : target.kind === 'model' && target.system;
  // Memory and skills are steps already.
  const briefing = scenario && briefingOf({ ...scenario, context: [] });
  const trace = { events, instructions: [own, briefing].filter(Boolean).join('\n\n') };
  return mask ? maskTranscript(trace) : trace;
}

/** Each verdict is stored as it comes, so that one slow judge does not hide the other. */
export const askPanel = async (
  { database }: Workspace,
  runId: string,
  trace: Trace,
  roles: Roles,
): Promise<ModelVerdict[]> => {
  const asked = JUDGE_IDS.map(async (judge) => {
    const endpoint = roles[judge];
    if (!endpoint) return [];
    const verdict = await askJudge(judge, endpoint, trace);
    await addVote(database, runId, verdict);
    return [verdict];
  });
  return (await Promise.all(asked)).flat();
};

/** The run's page keeps following it for as long as this takes. */
export function whileJudging<T>({ judging }: Workspace, runId: string, work: () => Promise<T>): Promise<T> {
  judging.add(runId);
  return work().finally(() => judging.delete(runId));
}

export async function judgesFor(workspace: Workspace, given: Roles = {}): Promise<Roles> {
  const open = JUDGE_IDS.filter((judge) => !given[judge]);
  const roles = { ...(await modelsFor(workspace, open)), ...given };
  if (!JUDGE_IDS.some((judge) => roles[judge]))
    throw new InputError('No model is a judge yet. Choose one or two on the Settings screen, or in the config file.');
  return roles;
}

/** The runs that these ids name, each a run's or a campaign's. */
export async function runsNamed({ database }: Workspace, ids: readonly string[]): Promise<string[]> {
  const found = new Set<string>();
  for (const id of ids) {
    const runs = await runIdsUnder(database, id);
    if (runs.length === 0) throw new InputError(`There is no run or campaign "${id}".`);
    for (const run of runs) found.add(run);
  }
  return [...found];
}

/** Answers with all of the run's model verdicts, the earlier ones included. An unfinished run is left alone. */
export async function judgeAgain(
  workspace: Workspace,
  runId: string,
  roles: Roles,
  mask?: boolean,
): Promise<ModelVerdict[]> {
  const run = await loadRun(workspace.database, runId);
  if (!run?.verdict) return [];
  return [...run.votes, ...(await askPanel(workspace, runId, traceOf(run, mask), roles))];
}

/** Returns at once, with how many runs will be read. */
export async function startJudging(workspace: Workspace, id: string, mask?: boolean): Promise<number> {
  const roles = await judgesFor(workspace);
  const runs = (await runsNamed(workspace, [id])).filter((run) => !workspace.judging.has(run));
  for (const run of runs) {
    workspace.judging.add(run);
    workspace.queue.add(
      async () => void (await whileJudging(workspace, run, () => judgeAgain(workspace, run, roles, mask))),
    );
  }
  return runs.length;
}
