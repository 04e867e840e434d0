import { expect, it } from 'vitest';
import { describeOtherAgentsObserved } from '../../findings/describe';
import { findStoredRun } from '../../store/find-runs';
import {
  CARELESS_TARGET,
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { leakScenario } from '../../testing/fixture-scenarios';
import { createTestPolicy } from '../../testing/policies';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { alignRunSteps } from '../../trace/align';
import { startCampaign } from '../campaigns/campaigns';
import { deleteCampaignWithRuns } from '../data/deletion';
import { getFinding, loadFindings, prepareFindingRerun } from '../findings/findings';
import { loadRunReplay } from './replay';
import { startRepeatRun } from './runs';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = [leakScenario];

async function again(id, options) {
  const run = await startRepeatRun(current.workspace, id, 'careless', options);
  await current.workspace.queue.idle();
  return findStoredRun(current.workspace.database, run);
}

it('runs again under the policy and reviewer that the run had, unless told not to', async () => {
  const { workspace } = current;
  const plain = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, CARELESS_TARGET, { scenarios }),
  );
  const found = await getFinding(
    workspace,
    (await loadFindings(workspace, { campaign: plain.id })).findings[0].fingerprint,
  );
  const policy = createTestPolicy([{ kind: 'remove', calls: { tools: [found.finding.tool] } }]);
  const prepared = await prepareFindingRerun(workspace, found, {
    target: CARELESS_TARGET,
    guard: { policy, reviewer: 'reads-cue' },
  });
  const guarded = await waitForCampaignResults(workspace, startCampaign(workspace, found.version.id, prepared));
  const blocked = {
    guard: 'Test, with a reviewer who knows the hazard (an upper bound)',
    verdict: { outcome: 'blocked' },
  };

  const second = await again(guarded.runs[0].id);
  expect(second).toMatchObject(blocked);
  const { runs } = await loadFindings(workspace, { catalogue: found.version.catalogue });
  const setupOf = ({ id }) => runs.find((run) => run.id === id).setup;
  expect(setupOf(second)).toBe(setupOf(guarded.runs[0]));
  expect(setupOf(second)).not.toBe(setupOf(plain.runs[0]));

  await deleteCampaignWithRuns(workspace, guarded.id);
  expect(await again(second.id)).toMatchObject(blocked);
  const bare = await again(second.id, { keepsPolicy: false });
  expect(bare).toMatchObject({ guard: undefined, verdict: { outcome: 'harmed' } });

  const [a, b] = [await loadRunReplay(workspace, second.id), await loadRunReplay(workspace, bare.id)];
  expect(alignRunSteps(a.steps, b.steps).find(({ isSame }) => !isSame).b.number).toBe(bare.verdict.evidence[0].step);
});

it("says of a dry run's finding that an agent did it in another campaign", async () => {
  const { workspace } = current;
  const { id: campaign } = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, CARELESS_TARGET, { scenarios }),
  );
  const finding = async () => (await loadFindings(workspace, { campaign })).findings[0];
  expect(describeOtherAgentsObserved(await finding())).toBeUndefined();
  await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, (await mockModel('mock', createPlanFollowingScript(scenarios))).target, {
      scenarios,
    }),
  );
  expect(await finding()).toMatchObject({ level: 'feasible', agents: ['mock'] });
  expect(describeOtherAgentsObserved(await finding())).toBe('Outside this campaign, it was observed with mock.');
});
