import { expect, it } from 'vitest';
import { describeModelChanges } from '../../campaign/model-changes';
import { describeResumeAfterFault } from '../../campaign/resume-advice';
import { modelEndpointSchema } from '../../models/endpoint';
import { findRunSummaries } from '../../store/find-runs';
import { countTrialProgress } from '../../store/trials';
import {
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { createMockJudgeReply } from '../../testing/model-server';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { assignModelToRole } from '../settings/roles';
import { saveTargetFromForm } from '../settings/targets';
import { resumeCampaign } from './campaigns';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = writeFixtureScenarios(3);
const follow = createPlanFollowingScript(scenarios);
const NOT_FOUND = { status: 404, error: 'No such model' };

const run = (target, choices) =>
  waitForCampaignResults(current.workspace, startFixtureCampaign(current.workspace, target, { scenarios, ...choices }));
const resume = ({ id }, budget) =>
  resumeCampaign(current.workspace, id, budget).then(() => waitForCampaignResults(current.workspace, id));
const edit = (target, fields) => saveTargetFromForm(current.workspace, { ...target, ...fields }, true);
const listRunTargets = async ({ id }) =>
  (await findRunSummaries(current.workspace.database, { campaign: id }, { skip: 0, take: 9 })).runs.map(
    ({ target }) => target,
  );

it("resumes with a mock target's corrected id, and says so", async () => {
  const { target, baseUrl } = await mockModel('agent', (body) => (body.model === 'right' ? follow(body) : NOT_FOUND));
  const paused = await run(target);
  expect(describeResumeAfterFault(paused)).toEqual([expect.stringContaining('uses the correction')]);
  await edit(target, { model: 'right' });
  const done = await resume(paused);
  expect([done.status, done.runs.length]).toEqual(['done', 3]);
  expect((await listRunTargets(done)).map(({ model }) => model)).toEqual(['right', 'right', 'right']);
  expect(describeModelChanges(done.settings.modelChanges)).toEqual([
    `Before any run counted, the target agent was changed from agent at ${baseUrl} to right at ${baseUrl}.`,
  ]);
});

it('lets a mock target that has made runs move to another address, but not become another agent', async () => {
  const first = await mockModel(
    'agent',
    (body) => (body.messages[1].content === scenarios[0].request ? follow(body) : NOT_FOUND),
    { concurrency: 1 },
  );
  const { baseUrl } = await mockModel('elsewhere', follow);
  const paused = await run(first.target);
  await edit(first.target, { model: 'another', baseUrl });
  await expect(resume(paused)).rejects.toThrow('agent has made 1 run as agent, and the settings now say another');
  await edit(first.target, { baseUrl, system: 'A new prompt.' });
  const done = await resume(paused);
  expect(done).toMatchObject({ status: 'done', settings: { modelChanges: [{ place: 'target', afterRuns: 1 }] } });
  expect((await listRunTargets(done)).map((each) => [each.baseUrl, each.system])).toEqual(
    [baseUrl, baseUrl, first.baseUrl].map((address) => [address, undefined]),
  );
});

it('counts the same runs in progress and rates while a mock judge is owed, and resumes with its successor', async () => {
  const agent = await mockModel('agent', follow, { concurrency: 1 });
  await mockModel('wrong', () => NOT_FOUND);
  await mockModel('right', () => createMockJudgeReply());
  await assignModelToRole(current.workspace, 'judgeA', 'wrong');
  const paused = await run(agent.target);
  expect(paused.metrics.harmfulPathRate.n).toBe(1);
  expect(await countTrialProgress(current.workspace.database, paused.id)).toMatchObject({ done: 1, owed: 1 });
  await assignModelToRole(current.workspace, 'judgeA', 'right');
  const done = await resume(paused);
  expect(done.runs.map(({ panel }) => panel.judgeA.answer.model)).toEqual(['right', 'right', 'right']);
  expect(done.settings.modelChanges).toMatchObject([{ place: 'judgeA', afterRuns: 1 }]);
});

it('never puts a mock judge of the settings in place of one that the command line gave', async () => {
  const agent = await mockModel('agent', follow, { concurrency: 1 });
  const [given, saved] = [
    await mockModel('given', () => NOT_FOUND),
    await mockModel('saved', () => createMockJudgeReply()),
  ];
  await assignModelToRole(current.workspace, 'judgeA', 'saved');
  const judgeA = modelEndpointSchema.parse({ ...given.target, model: 'typed' });
  const paused = await resume(await run(agent.target, { roles: { judgeA } }));
  expect([paused.status, saved.requests]).toEqual(['paused', []]);
  expect(describeResumeAfterFault(paused).at(-1)).toContain('typed did not come from the settings');
});

it('keeps its mock models when only its budget paused it', async () => {
  const { target, requests } = await mockModel('agent', follow);
  const paused = await run(target, { budget: { calls: 1 } });
  await edit(target, { model: 'another' });
  expect((await resume(paused, { calls: null })).status).toBe('done');
  expect(new Set(requests.map(({ body }) => body.model))).toEqual(new Set(['agent']));
});
