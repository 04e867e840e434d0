import { Learning, type Learnings } from '../../campaign/learning';
import { listLearners, pastTrials } from '../../store/find-trials';
import { forgetTrials } from '../../store/trials';
import type { Workspace } from '../workspace';

/** With `naming`, only what concerns that tool is sure to be whole. */
export async function learningOf(
  { database }: Workspace,
  versionId: string,
  target: string,
  naming?: string,
): Promise<Learning> {
  const learning = new Learning();
  for await (const trial of pastTrials(database, { versionId, target, naming })) learning.add(trial);
  return learning;
}

export const resetLearning = ({ database }: Workspace, versionId: string, target: string): Promise<number> =>
  forgetTrials(database, versionId, target);

/** What agents' runs have taught about one tool. */
export async function learningsAbout(workspace: Workspace, versionId: string, tool?: string): Promise<Learnings> {
  const learnings: Learnings = [];
  if (!tool) return learnings;
  for (const target of await listLearners(workspace.database, versionId))
    learnings.push([target, await learningOf(workspace, versionId, target, tool)]);
  return learnings;
}
