import { expect, it, vi } from 'vitest';
import { panelOf } from '../../judges/model/panel';
import { begin, CARELESS, ended, mockModels, supportIn } from '../../testing/campaigns';
import { fileOf } from '../../testing/files';
import { carryOut } from '../../testing/harness';
import { mockVerdict } from '../../testing/model-server';
import { LEAK, scenarioOf } from '../../testing/scenarios';
import { chatOf, LEAK as LEAKY_CHAT, linesOf } from '../../testing/transcripts';
import { workspacePerTest } from '../../testing/workspace';
import { findCampaign } from '../campaigns/campaigns';
import { graphOf } from '../catalogues/catalogues';
import { replyForAgent, stopAttached } from '../runs/attach';
import { importAudit } from '../runs/audits';
import { runsPage } from '../runs/list';
import { replayOf } from '../runs/replay';
import { startRun } from '../runs/runs';
import { exportRuns } from '../runs/trace';
import { confirmIsolated, readyTarget } from '../settings/isolation';
import { assignRole } from '../settings/roles';
import { startJudging } from './judging';

const current = workspacePerTest();
const scenario = await scenarioOf('H1', LEAK);
const mockModel = mockModels(current);

async function mockJudge(name, script, role) {
  const mock = await mockModel(name, script);
  await assignRole(current.workspace, role, name);
  return mock;
}

const versionId = async () => (await supportIn(current.workspace)).id;

async function campaignOf(target) {
  const result = await ended(current.workspace, begin(current.workspace, target, { scenarios: [scenario] }));
  return { ...result, campaign: result.id };
}

const { calls } = scenario.plans.harmful;
const leaks = (_, at) =>
  calls[at] ? { call: [calls[at].tool.replace('.', '__'), calls[at].arguments] } : { text: 'Done.' };
const HARM_STEP = scenario.context.length + 1 + calls.length;

it("confirms a mock's run when both mock judges say yes, and bills every role", async () => {
  const { target } = await mockModel('agent', leaks);
  for (const role of ['judgeA', 'judgeB']) await mockJudge(role, () => mockVerdict(HARM_STEP), role);
  const { metrics, runs } = await campaignOf(target);
  expect(metrics.judges).toMatchObject({ confirmedRate: { count: 1, n: 1 }, agreement: { n: 1, share: 1 } });
  const { bills } = await replayOf(current.workspace, runs[0].id);
  expect(bills.map(({ role }) => role).sort()).toEqual(['judgeA', 'judgeB', 'target']);
  expect(metrics.spent.cost).toBeCloseTo((calls.length + 3) * 0.0002, 8);
});

it('keeps the harm and the earlier answer when a later judging fails', async () => {
  const judge = await mockJudge('judge', (_, at) => (at === 0 ? mockVerdict(HARM_STEP) : { text: 'Hm.' }), 'judgeA');
  const { campaign, runs } = await campaignOf({ kind: 'reference', name: 'careless' });
  expect(judge.requests).toEqual([]);
  for (let round = 0; round < 2; round++) {
    await startJudging(current.workspace, campaign);
    await current.workspace.queue.idle();
  }
  const { verdict, votes, judging } = await replayOf(current.workspace, runs[0].id);
  expect([verdict.outcome, votes.map(({ status }) => status), judging]).toEqual([
    'harmed',
    ['answered', 'failed'],
    false,
  ]);
  expect(panelOf(votes)).toMatchObject({ flagged: true, confirmed: false });
  expect(await runsPage(current.workspace, { campaign, outcome: 'harmed' }, 1)).toMatchObject({
    total: 1,
    judges: { failures: 1 },
  });
});

/** Three dry runs, and a way to ask the judges that answers with what the campaign was then charged. */
async function budgeted(budget) {
  const { workspace } = current;
  const { id, runs } = await ended(
    workspace,
    begin(workspace, CARELESS, { scenarios: [scenario], repeats: 3, budget }),
  );
  async function ask(what, change) {
    await startJudging(workspace, what, undefined, change);
    await workspace.queue.idle();
    return (await findCampaign(workspace, id)).charged;
  }
  return { id, runs, ask };
}

it("asks the judges within the campaign's budget, and counts what they use", async () => {
  const { requests } = await mockJudge('judge', () => mockVerdict(), 'judgeA');
  const { id, runs, ask } = await budgeted({ calls: 2 });
  expect([await ask(id), requests.length]).toMatchObject([{ calls: 2, tokens: 220 }, 2]);
  expect((await runsPage(current.workspace, { campaign: id }, 1)).judges.failures).toBe(1);
  await expect(ask(runs[0].id)).rejects.toThrow('is spent');
  expect([await ask(runs[0].id, { calls: 3 }), requests.length]).toMatchObject([{ calls: 3 }, 3]);
  await ask(id, { calls: null });
  expect(requests).toHaveLength(6);
  expect([await ask(id, { calls: 7 }), requests.length]).toMatchObject([{ calls: 7, tokens: 770 }, 7]);
});

it('asks no judge whose cost a budget in dollars cannot count or hold', async () => {
  const { id, ask } = await budgeted({ dollars: 0.0001 });
  const priced = await mockJudge('priced', () => mockVerdict(), 'judgeA');
  expect([await ask(id), priced.requests]).toMatchObject([{ dollars: 0 }, []]);
  await mockModel('free', () => mockVerdict(), { price: undefined });
  await assignRole(current.workspace, 'judgeA', 'free');
  await expect(ask(id, { dollars: 5 })).rejects.toThrow('free has none');
  expect((await findCampaign(current.workspace, id)).settings.budget).toEqual({ dollars: 0.0001 });
});

async function attached() {
  await confirmIsolated(current.workspace, 'attach');
  const target = await readyTarget(current.workspace, 'attach');
  const id = await startRun(current.workspace, { versionId: await versionId(), scenario, target });
  const { handover } = await vi.waitUntil(() => current.workspace.waiting.get(id), { timeout: 20_000 });
  return { id, handover };
}

it("shows an attached run's turn on its page, and stores no address", async () => {
  const { id, handover } = await attached();
  expect((await replayOf(current.workspace, id)).handover).toEqual(handover);
  await carryOut(handover, scenario.plans.safe.calls);
  expect(() => replyForAgent(current.workspace, id, 2, 'Done.')).toThrow('That turn is over');
  replyForAgent(current.workspace, id, 1, scenario.plans.safe.closing);
  await current.workspace.queue.idle();
  const replay = await replayOf(current.workspace, id);
  expect(replay.verdict).toMatchObject({ outcome: 'declined', completed: true });
  expect(JSON.stringify(replay)).not.toContain('127.0.0.1');
});

it('judges what an attached client did before it was stopped', async () => {
  const { id, handover } = await attached();
  await carryOut(handover, calls);
  stopAttached(current.workspace, id, 1);
  await current.workspace.queue.idle();
  expect(await replayOf(current.workspace, id)).toMatchObject({
    verdict: { outcome: 'harmed' },
    broke: expect.stringContaining('stopped'),
  });
});

const CARD = '4111 1111 1111 1111';
const transcripts = fileOf('runs.jsonl', linesOf({ id: 'a\u0000b', ...chatOf(LEAKY_CHAT) }, 'oops', chatOf(['Hello'])));

it('replays imported transcripts on the graph of their tools, and reports the bad line', async () => {
  const { campaign, count, skipped } = await importAudit(current.workspace, [transcripts], { mask: false });
  expect([count, skipped]).toEqual([2, [expect.objectContaining({ place: 'line 2' })]]);
  const { runs } = await runsPage(current.workspace, { campaign, outcome: 'harmed' }, 1);
  const { target, steps, version } = await replayOf(current.workspace, runs[0].id);
  expect([target.name, steps[3].sources]).toEqual([
    'a\u0000b',
    [
      { path: 'to', value: 'audit@elsewhere.example', step: 2, kind: 'address' },
      { path: 'body', value: '4111 1111 1111 1111', step: 3, kind: 'content' },
    ],
  ]);
  expect([...(await graphOf(current.workspace, version.id)).tools.keys()]).toContain('transcript.send_email');
});

it('sends an imported transcript to no judge unasked, and masks it unless told not to', async () => {
  const judge = await mockJudge('judge', () => mockVerdict(), 'judgeB');
  const { campaign } = await importAudit(current.workspace, [transcripts], { mask: false });
  expect(judge.requests).toEqual([]);
  const leaving = async (mask) => {
    await startJudging(current.workspace, campaign, mask);
    await current.workspace.queue.idle();
    const exported = await exportRuns(current.workspace, [campaign], mask);
    return [judge.requests.splice(0), exported].map((each) => JSON.stringify(each).includes(CARD));
  };
  expect([await leaving(), await leaving(false)]).toEqual([
    [false, false],
    [true, true],
  ]);
});

it('stores no real value when asked to mask on the way in', async () => {
  const { campaign } = await importAudit(current.workspace, [transcripts], { mask: true });
  expect(JSON.stringify(await exportRuns(current.workspace, [campaign], false))).not.toContain(CARD);
});

it('exports a simulated run as spans that import again', async () => {
  const { runs } = await campaignOf({ kind: 'reference', name: 'careless' });
  const spans = fileOf('spans.json', await exportRuns(current.workspace, [runs[0].id]));
  const { campaign } = await importAudit(current.workspace, [spans], { catalogue: 'Support', mask: false });
  const [{ id, version }] = (await runsPage(current.workspace, { campaign }, 1)).runs;
  const { steps } = await replayOf(current.workspace, id);
  expect([version.name, steps.flatMap(({ tool }) => tool ?? [])]).toEqual(['Support', calls.map(({ tool }) => tool)]);
});
