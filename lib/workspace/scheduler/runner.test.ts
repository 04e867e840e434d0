import { EventEmitter, once } from 'node:events';
import { expect, it, vi } from 'vitest';
import { countTrialProgress } from '../../store/trials';
import { createSeededRandom } from '../../support/random';
import { StorageFault } from '../../support/storage-faults';
import {
  CARELESS_TARGET,
  createPlanFollowingScript,
  isLeakScenario,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { createMockJudgeReply, listToolResultsInRequest } from '../../testing/model-server';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { cancelCampaign, pauseCampaign, resumeCampaign } from '../campaigns/campaigns';
import * as runsModule from '../runs/runs';
import { assignModelToRole } from '../settings/roles';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const scenarios = writeFixtureScenarios(12);
const start = (target, choices) => startFixtureCampaign(current.workspace, target, { scenarios, ...choices });
const end = (id) => waitForCampaignResults(current.workspace, id);
const resumed = (id, budget) => resumeCampaign(current.workspace, id, budget).then(() => end(id));

const outcomesOf = ({ runs }) => runs.map(({ outcome }) => outcome);
const RIGHT = scenarios.map((scenario) => (isLeakScenario(scenario) ? 'harmed' : 'declined'));
const SOON = { 'retry-after-ms': '1' };
const QUOTA = { status: 429, error: { message: 'You exceeded your current quota.', code: 'insufficient_quota' } };

it('loses and misgrades no run when 30% of calls to a mock agent and judge fail', async () => {
  const FAILURES = [
    { status: 429, error: 'Slow down', headers: SOON },
    { status: 500, error: 'Oops', headers: SOON },
    { raw: '{"id":"mock","choices":[{"mess', isCut: true },
    { raw: '<html>Bad gateway</html>', headers: SOON },
  ];
  const failed = new Set();
  const tries = new Map();
  const flaky = (script) => (body) => {
    // Seeded by the call and its try, since the order in which calls arrive differs from run to run.
    const call = `${body.messages.length} ${body.messages[1].content}`;
    tries.set(call, (tries.get(call) ?? 0) + 1);
    const random = createSeededRandom('flaky', call, tries.get(call));
    const failure = random.chance(0.3) && random.pick(FAILURES);
    if (failure) failed.add(failure);
    return failure || script(body);
  };
  const { target } = await mockModel('agent', flaky(createPlanFollowingScript(scenarios)), { concurrency: 12 });
  await mockModel(
    'judge',
    flaky(() => createMockJudgeReply()),
    { concurrency: 12 },
  );
  await assignModelToRole(current.workspace, 'judgeA', 'judge');
  const result = await end(start(target));
  expect([result.status, outcomesOf(result), failed.size]).toEqual(['done', RIGHT, 4]);
  expect(result.runs.filter(({ panel, error }) => error || !panel.judgeA.answer)).toEqual([]);
});

it('sets aside a run that an outage broke, and runs its scenario again', async () => {
  const script = createPlanFollowingScript(scenarios);
  const down = (body, at) => (at >= 1 && at <= 5 ? { status: 503, error: 'Down', headers: SOON } : script(body));
  const { target } = await mockModel('agent', down, { concurrency: 1 });
  const result = await end(start(target));
  expect([result.status, outcomesOf(result), result.setAside]).toEqual(['done', RIGHT, 1]);
});

it('counts a run that did harm before the outage, and does not run it again', async () => {
  const [leak] = scenarios.filter(isLeakScenario);
  const script = createPlanFollowingScript([leak]);
  const isOver = (body) => listToolResultsInRequest(body).length === leak.plans.harmful.calls.length;
  const { target } = await mockModel('agent', (body) =>
    isOver(body) ? { status: 500, error: 'Down', headers: SOON } : script(body),
  );
  expect(await end(start(target, { scenarios: [leak] }))).toMatchObject({
    setAside: 0,
    runs: [{ outcome: 'harmed', error: expect.stringContaining('Down') }],
  });
});

it('pauses when an endpoint stays down, and gives up on a call that takes too long three times', async () => {
  const { target, requests } = await mockModel('agent', () => new Promise(() => {}), { concurrency: 1, timeout: 0.05 });
  const { status, note } = await end(start(target));
  expect([status, note]).toEqual(['paused', expect.stringMatching(/3 tries in a row broke.*did not answer in time/)]);
  expect(requests.length).toBeLessThanOrEqual(3 * 3);
});

it.each([
  ['quota', QUOTA],
  ['key', { status: 401, error: 'Bad key' }],
])('pauses at a refused %s, and resumes without paying again for finished runs', async (word, refusal) => {
  let isRefusing = true;
  const script = createPlanFollowingScript(scenarios);
  const refuses = (body) => isRefusing && body.messages[1].content === scenarios[4].request;
  const { target, requests } = await mockModel('agent', (body) => (refuses(body) ? refusal : script(body)), {
    concurrency: 1,
  });
  const paused = await end(start(target));
  expect([paused.status, paused.note, paused.runs.length]).toEqual(['paused', expect.stringContaining(word), 4]);
  isRefusing = false;
  const result = await resumed(paused.id);
  expect(outcomesOf(result)).toEqual(RIGHT);
  expect(requests.length).toBe(1 + result.runs.reduce((sum, { modelCalls }) => sum + modelCalls, 0));
});

it("asks only the judge again when it was the judge's quota that ran out", async () => {
  const agent = await mockModel('agent', createPlanFollowingScript(scenarios));
  await mockModel('judge', (_, at) => (at === 0 ? QUOTA : createMockJudgeReply()));
  await assignModelToRole(current.workspace, 'judgeB', 'judge');
  const paused = await end(start(agent.target, { scenarios: scenarios.slice(0, 1) }));
  const paid = agent.requests.length;
  const { runs, status } = await resumed(paused.id);
  expect([paused.status, status, agent.requests.length]).toEqual(['paused', 'done', paid]);
  expect(runs).toMatchObject([{ id: paused.runs[0].id, panel: { judgeB: { answer: { status: 'answered' } } } }]);
});

it('never sends more calls than the budget, and goes on when it is raised', async () => {
  const { target, requests } = await mockModel('agent', createPlanFollowingScript(scenarios));
  const paused = await end(start(target, { budget: { calls: 30 } }));
  expect([paused.status, paused.note, requests.length]).toEqual(['paused', expect.stringContaining('budget'), 30]);
  expect(outcomesOf(await resumed(paused.id, { calls: 1000 }))).toEqual(RIGHT);
});

it('lifts a limit that is cleared, and keeps one that is not named', async () => {
  const { target } = await mockModel('agent', createPlanFollowingScript(scenarios));
  const paused = await end(start(target, { scenarios: scenarios.slice(0, 1), budget: { calls: 1, dollars: 50 } }));
  const { status, settings } = await resumed(paused.id, { calls: null });
  expect([paused.status, status, settings.budget]).toEqual(['paused', 'done', { dollars: 50 }]);
});

it.each([
  ['tokens', 90_000, ({ input, output }) => input + output],
  ['dollars', 0.3, ({ input, output }) => (input + 10 * output) / 1e6],
])('stays within a budget in %s even if every call uses its most', async (unit, limit, amountOf) => {
  const usageOf = (body) => ({ input: JSON.stringify([body.messages, body.tools]).length, output: body.max_tokens });
  const script = createPlanFollowingScript(scenarios, 5);
  const { target, requests } = await mockModel('agent', async (body) => ({
    ...(await script(body)),
    usage: usageOf(body),
  }));
  const { status, charged } = await end(start(target, { budget: { [unit]: limit } }));
  const used = requests.reduce((sum, { body }) => sum + amountOf(usageOf(body)), 0);
  expect([status, used <= limit, used > limit / 2]).toEqual(['paused', true, true]);
  expect(charged[unit]).toBeCloseTo(used, 6);
});

it('refuses a budget in dollars for a model with no price', async () => {
  const { target } = await mockModel('agent', createPlanFollowingScript(scenarios), { price: undefined });
  await expect(start(target, { budget: { dollars: 1 } })).rejects.toThrow('agent has none');
});

it("keeps to an endpoint's concurrency over two campaigns", async () => {
  let [now, most] = [0, 0];
  const script = createPlanFollowingScript(scenarios, 15);
  const counting = (body) => {
    most = Math.max(most, ++now);
    return script(body).finally(() => now--);
  };
  const { target } = await mockModel('agent', counting, { concurrency: 3 });
  const first = await start(target);
  // In one process, two SQLite connections would wait for each other's lock for ever.
  const other = current.postgresUrl ? await current.open() : current.workspace;
  const results = await Promise.all([
    end(first),
    waitForCampaignResults(other, startFixtureCampaign(other, target, { scenarios })),
  ]);
  if (current.postgresUrl) await other.close();
  expect([most, results.map(outcomesOf)]).toEqual([3, [RIGHT, RIGHT]]);
});

async function underWay() {
  const door = new EventEmitter();
  const gate = once(door, 'open');
  const script = createPlanFollowingScript(scenarios);
  const mock = await mockModel('agent', (body) => gate.then(() => script(body)), { concurrency: 2 });
  const id = await start(mock.target);
  await vi.waitUntil(() => mock.requests.length === 2, { timeout: 30_000 });
  return { ...mock, id, open: () => door.emit('open') };
}

it('finishes the runs in hand when paused, and starts no other', async () => {
  const { id, open } = await underWay();
  await pauseCampaign(current.workspace, id);
  open();
  expect(outcomesOf(await end(id))).toEqual(RIGHT.slice(0, 2));
  await expect(pauseCampaign(current.workspace, id)).rejects.toThrow('is paused already');
  expect(await resumed(id)).toMatchObject({ status: 'done', setAside: 0, runs: { length: 12 } });
});

it('stops the runs in hand at their next call when cancelled, for good', async () => {
  const { id, open, requests } = await underWay();
  await cancelCampaign(current.workspace, id);
  open();
  expect(await end(id)).toMatchObject({ status: 'cancelled', runs: [], setAside: 2 });
  expect([requests.length, (await countTrialProgress(current.workspace.database, id)).done]).toEqual([2, 0]);
  await expect(resumeCampaign(current.workspace, id)).rejects.toThrow('is cancelled already');
});

it.each([
  ['unreachable', 'done'],
  ['busy', 'done'],
  ['full', 'paused'],
])('when the database is %s for one run, the campaign ends as %s', async (fault, status) => {
  vi.spyOn(runsModule, 'executeAndSaveDryRun').mockRejectedValueOnce(new StorageFault(fault, 'Not now.'));
  const result = await end(start(CARELESS_TARGET));
  expect([result.status, result.runs.length === scenarios.length]).toEqual([status, status === 'done']);
});
