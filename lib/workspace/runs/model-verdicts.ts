import { askModelJudge } from '../../judges/model/ask-judge';
import type { ModelJudgeInput } from '../../judges/model/entries';
import { MODEL_JUDGE_IDS, type ModelVerdict } from '../../judges/model/verdict';
import type { EndpointsByRole } from '../../models/roles';
import { addJudgingClaim, releaseJudgingClaims } from '../../store/judging-claims';
import { addModelVerdict } from '../../store/runs';
import { repeatAfterOutages, withOutageWaiting } from '../../store/waiting';
import type { Workspace } from '../workspace';

/** Each verdict is stored as it comes, so that one slow judge does not hide the other. */
export const askAndSaveModelVerdicts = async (
  { database }: Workspace,
  runId: string,
  trace: ModelJudgeInput,
  roles: EndpointsByRole,
): Promise<ModelVerdict[]> => {
  const asked = MODEL_JUDGE_IDS.map(async (judge) => {
    const endpoint = roles[judge];
    if (!endpoint) return [];
    const verdict = await askModelJudge(judge, endpoint, trace);
    await addModelVerdict(withOutageWaiting(database), runId, verdict);
    return [verdict];
  });
  return (await Promise.all(asked)).flat();
};

/** Does `work` on runs that this process has claimed for the judges, and then releases them. */
export async function withJudgingClaims<T>(
  { database, self }: Workspace,
  runIds: readonly string[],
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } finally {
    await releaseJudgingClaims(withOutageWaiting(database), runIds, self.id);
  }
}

/** If the run has judges, claims it while `work` ends it and asks them, so that its page keeps polling and it stays. */
export async function withJudgingStatus<T>(
  workspace: Workspace,
  runId: string,
  roles: EndpointsByRole | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (!MODEL_JUDGE_IDS.some((judge) => roles?.[judge])) return work();
  await repeatAfterOutages(workspace.database, () => addJudgingClaim(workspace.database, runId, workspace.self.id));
  return withJudgingClaims(workspace, [runId], work);
}
