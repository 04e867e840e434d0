import { askJudge } from '../../judges/model/ask-judge';
import { JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import type { Roles } from '../../models/roles';
import { addVote } from '../../store/runs';
import type { Workspace } from '../workspace';
import type { Trace } from './trace';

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
