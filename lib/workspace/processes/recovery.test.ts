import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { findStoredRun } from '../../store/find-runs';
import { addUnfinishedRun, appendRunEvents } from '../../store/runs';
import { findSettingsByPrefix, saveOrDeleteSetting } from '../../store/settings';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  isLeakScenario,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { createMockJudgeReply } from '../../testing/model-server';
import { runScriptedAgent } from '../../testing/policies';
import { fixtureGraph } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { getCampaign } from '../campaigns/campaigns';
import { planNextCampaignCycle } from '../scheduler/planner';
import { assignModelToRole } from '../settings/roles';
import { recoverFromDeadProcesses } from './recovery';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = writeFixtureScenarios(12);

/** A campaign whose trials are planned, and that nothing runs yet. */
async function planned(target, some) {
  const { workspace } = current;
  const wake = vi.spyOn(workspace.scheduler, 'wake').mockReturnValue();
  const id = await startFixtureCampaign(workspace, target, { scenarios: some });
  wake.mockRestore();
  await planNextCampaignCycle(workspace, await getCampaign(workspace, id), {}, () => {});
  return id;
}

const setTrial = (position, data) => current.workspace.database.trial.updateMany({ where: { position }, data });

function finish(id) {
  current.workspace.scheduler.start();
  return waitForCampaignResults(current.workspace, id);
}

it('counts a death only against the trials that were running, and once', async () => {
  const { workspace } = current;
  await planned(CARELESS_TARGET, scenarios.slice(0, 3));
  await setTrial(0, { state: 'running', holder: 'dead' });
  await setTrial(1, { state: 'queued', holder: 'dead' });
  await setTrial(2, { state: 'running', holder: workspace.self.id });
  await Promise.all([
    recoverFromDeadProcesses(workspace, () => false),
    recoverFromDeadProcesses(workspace, () => false),
  ]);
  const trials = await workspace.database.trial.findMany({ orderBy: { position: 'asc' } });
  expect(trials.map(({ state, crashes }) => `${state} ${crashes}`)).toEqual(['waiting 1', 'waiting 0', 'waiting 0']);
});

it('runs a trial that a process died with alone, and the others together', async () => {
  const some = scenarios.slice(0, 5);
  const script = createPlanFollowingScript(some);
  const { target, requests } = await mockModel('agent', (body) => sleep(20).then(() => script(body)));
  const id = await planned(target, some);
  await setTrial(2, { crashes: 2 });
  const { runs } = await finish(id);
  expect(runs.map(({ outcome }) => outcome)).toEqual(
    some.map((each) => (isLeakScenario(each) ? 'harmed' : 'declined')),
  );
  const order = requests.map(({ body }) => some.findIndex(({ request }) => request === body.messages[1].content));
  expect(order.join('')).toMatch(/^[01]+2+[34]+$/);
  expect(order.indexOf(1)).toBeLessThan(order.lastIndexOf(0));
});

it('gives up only the judges of a trial whose run had ended', async () => {
  const { workspace } = current;
  const some = scenarios.filter(isLeakScenario).slice(0, 1);
  const { target } = await mockModel('agent', createPlanFollowingScript(some));
  const judge = await mockModel('judge', () => createMockJudgeReply());
  await assignModelToRole(workspace, 'judgeA', 'judge');
  const id = await planned(target, some);
  await finish(id);
  await workspace.database.verdict.deleteMany({ where: { judge: 'judgeA' } });
  await setTrial(0, { state: 'waiting', crashes: 3 });
  await workspace.database.campaign.update({ where: { id }, data: { status: 'running' } });
  expect((await finish(id)).runs).toMatchObject([
    { outcome: 'harmed', panel: { judgeA: { failure: { cause: expect.stringContaining('crashed 3 times') } } } },
  ]);
  expect(judge.requests).toHaveLength(1);
});

it.each([
  ['careless', ['one'], 'harmed'],
  ['careful', ['one'], 'unassessed'],
  ['careless', ['one', 'two'], 'unassessed'],
])("reads less of %s's trace after %j died in judging it, and ends it as %s", async (name, dead, outcome) => {
  const { workspace } = current;
  const { database } = workspace;
  const scenario = scenarios.find(isLeakScenario);
  const id = await addUnfinishedRun(
    database,
    { versionId: (await addFixtureCatalogue(workspace)).id, scenario, target: CARELESS_TARGET },
    'dead',
  );
  const huge = { type: 'turn', role: 'agent', text: 'a'.repeat(1_000_000) };
  const events = [...(await runScriptedAgent(scenario, name, undefined, { graph: fixtureGraph })).events, huge];
  await appendRunEvents(database, id, events, 0);
  for (const process of dead) await saveOrDeleteSetting(database, `closing:${id}:${process}`, '');
  await recoverFromDeadProcesses(workspace);
  const run = await findStoredRun(database, id);
  expect([run.verdict.outcome, run.setAside]).toEqual([outcome, false]);
  expect(run.events).toEqual([
    ...events,
    expect.objectContaining({ type: 'unread' }),
    { type: 'broke', cause: expect.stringContaining('were not judged'), isExternal: true },
  ]);
  expect((await findSettingsByPrefix(database, 'closing:')).size).toBe(0);
});
