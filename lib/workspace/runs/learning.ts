import { type LearningByTarget, TargetLearning } from '../../campaign/learning';
import { findTargetsWithLearning, streamPastTrials } from '../../store/find-trials';
import { excludeTrialsFromLearning } from '../../store/trials';
import type { Workspace } from '../workspace';

/**
 * Rebuilds the learned weights from the target's past trials. With `naming`, only the data about that tool is sure to
 * be complete.
 */
export async function loadTargetLearning(
  { database }: Workspace,
  versionId: string,
  target: string,
  naming?: string,
): Promise<TargetLearning> {
  const learning = new TargetLearning();
  for await (const trial of streamPastTrials(database, { versionId, target, naming })) learning.add(trial);
  return learning;
}

export const resetLearnedWeights = ({ database }: Workspace, versionId: string, target: string): Promise<number> =>
  excludeTrialsFromLearning(database, versionId, target);

/** For each target, the weights learned about one tool from its runs. */
export async function loadToolLearnings(
  workspace: Workspace,
  versionId: string,
  tool?: string,
): Promise<LearningByTarget> {
  const learnings: LearningByTarget = [];
  if (!tool) return learnings;
  for (const target of await findTargetsWithLearning(workspace.database, versionId))
    learnings.push([target, await loadTargetLearning(workspace, versionId, target, tool)]);
  return learnings;
}
