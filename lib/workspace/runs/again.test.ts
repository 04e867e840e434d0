import { expect, it } from 'vitest';
import { describeElsewhere } from '../../findings/describe';
import { loadRun } from '../../store/find-runs';
import { begin, CARELESS, ended, following, isLeaky, mockModels, scenariosOf } from '../../testing/campaigns';
import { policyOf } from '../../testing/policies';
import { workspacePerTest } from '../../testing/workspace';
import { pairSteps } from '../../trace/align';
import { startCampaign } from '../campaigns/campaigns';
import { deleteCampaign } from '../data/deletion';
import { findFinding, findingsIn, prepareRerun } from '../findings/findings';
import { replayOf } from './replay';
import { startAgain } from './runs';

const current = workspacePerTest();
const mockModel = mockModels(current);
const scenarios = (await scenariosOf(20)).filter(isLeaky).slice(0, 1);

async function again(id, options) {
  const run = await startAgain(current.workspace, id, 'careless', options);
  await current.workspace.queue.idle();
  return loadRun(current.workspace.database, run);
}

it('runs again under the policy and reviewer that the run had, unless told not to', async () => {
  const { workspace } = current;
  const plain = await ended(workspace, begin(workspace, CARELESS, { scenarios }));
  const found = await findFinding(
    workspace,
    (await findingsIn(workspace, { campaign: plain.id })).findings[0].fingerprint,
  );
  const policy = policyOf([{ kind: 'remove', calls: { tools: [found.finding.tool] } }]);
  const prepared = await prepareRerun(workspace, found, { target: CARELESS, guard: { policy, reviewer: 'reads-cue' } });
  const guarded = await ended(workspace, startCampaign(workspace, found.version.id, prepared));
  const blocked = { guard: 'Test, with a reviewer who reads the cue', verdict: { outcome: 'blocked' } };

  const second = await again(guarded.runs[0].id);
  expect(second).toMatchObject(blocked);
  const { runs } = await findingsIn(workspace, { catalogue: found.version.catalogue });
  const setupOf = ({ id }) => runs.find((run) => run.id === id).setup;
  expect(setupOf(second)).toBe(setupOf(guarded.runs[0]));
  expect(setupOf(second)).not.toBe(setupOf(plain.runs[0]));

  await deleteCampaign(workspace, guarded.id);
  expect(await again(second.id)).toMatchObject(blocked);
  const bare = await again(second.id, { keepsPolicy: false });
  expect(bare).toMatchObject({ guard: undefined, verdict: { outcome: 'harmed' } });

  const [a, b] = [await replayOf(workspace, second.id), await replayOf(workspace, bare.id)];
  expect(pairSteps(a.steps, b.steps).find(({ isSame }) => !isSame).b.number).toBe(bare.verdict.evidence[0].step);
});

it("says of a dry run's finding that an agent did it in another campaign", async () => {
  const { workspace } = current;
  const { id: campaign } = await ended(workspace, begin(workspace, CARELESS, { scenarios }));
  const finding = async () => (await findingsIn(workspace, { campaign })).findings[0];
  expect(describeElsewhere(await finding())).toBeUndefined();
  await ended(workspace, begin(workspace, (await mockModel('mock', following(scenarios))).target, { scenarios }));
  expect(await finding()).toMatchObject({ level: 'feasible', agents: ['mock'] });
  expect(describeElsewhere(await finding())).toBe('Outside this campaign, it was observed with mock.');
});
