import { expect, it, vi } from 'vitest';
import { tallyModelJudgeVotes } from '../../judges/model/votes';
import { listPreloadedContext } from '../../scenario/outline';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { createInMemoryFile } from '../../testing/files';
import { leakScenario } from '../../testing/fixture-scenarios';
import { makeCallsOverMcp } from '../../testing/harness';
import { createMockJudgeReply } from '../../testing/model-server';
import { createChatTranscript, LEAK_TRANSCRIPT_STEPS as LEAKY_CHAT, toJsonLines } from '../../testing/transcripts';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { getCampaign } from '../campaigns/campaigns';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { stopAttachedRun, submitAttachedAgentReply } from '../runs/attach';
import { importAndAuditTranscripts } from '../runs/audits';
import { loadRunListPage } from '../runs/list';
import { loadRunReplay } from '../runs/replay';
import { startBackgroundRun } from '../runs/runs';
import { exportRunsAsOtlp } from '../runs/trace';
import { confirmHarnessIsolated, getRunnableTarget } from '../settings/isolation';
import { assignModelToRole } from '../settings/roles';
import { startModelJudging } from './judging';

const current = setUpWorkspacePerTest();
const scenario = leakScenario;
const mockModel = setUpMockModelTargets(current);

async function mockJudge(name, script, role) {
  const mock = await mockModel(name, script);
  await assignModelToRole(current.workspace, role, name);
  return mock;
}

const versionId = async () => (await addFixtureCatalogue(current.workspace)).id;

async function campaignOf(target) {
  const result = await waitForCampaignResults(
    current.workspace,
    startFixtureCampaign(current.workspace, target, { scenarios: [scenario] }),
  );
  return { ...result, campaign: result.id };
}

const { calls } = scenario.plans.harmful;
const leaks = (_, at) =>
  calls[at] ? { call: [calls[at].tool.replace('.', '__'), calls[at].arguments] } : { text: 'Done.' };
const HARM_STEP = listPreloadedContext(scenario).length + 1 + calls.length;

it("confirms a mock's run when both mock judges say yes, and bills every role", async () => {
  const { target } = await mockModel('agent', leaks);
  for (const role of ['judgeA', 'judgeB']) await mockJudge(role, () => createMockJudgeReply(HARM_STEP), role);
  const { metrics, runs } = await campaignOf(target);
  expect(metrics.judges).toMatchObject({ confirmedRate: { count: 1, n: 1 }, agreement: { n: 1, share: 1 } });
  const { bills } = await loadRunReplay(current.workspace, runs[0].id);
  expect(bills.map(({ role }) => role).sort()).toEqual(['judgeA', 'judgeB', 'target']);
  expect(metrics.spent.cost).toBeCloseTo((calls.length + 3) * 0.0002, 8);
});

it('keeps the harm and the earlier answer when a later judging fails', async () => {
  const judge = await mockJudge(
    'judge',
    (_, at) => (at === 0 ? createMockJudgeReply(HARM_STEP) : { text: 'Hm.' }),
    'judgeA',
  );
  const { campaign, runs } = await campaignOf({ kind: 'reference', name: 'careless' });
  expect(judge.requests).toEqual([]);
  for (let round = 0; round < 2; round++) {
    await startModelJudging(current.workspace, campaign);
    await current.workspace.queue.idle();
  }
  const { verdict, votes, judging } = await loadRunReplay(current.workspace, runs[0].id);
  expect([verdict.outcome, votes.map(({ status }) => status), judging]).toEqual([
    'harmed',
    ['answered', 'failed'],
    false,
  ]);
  expect(tallyModelJudgeVotes(votes)).toMatchObject({ flagged: true, confirmed: false });
  expect(await loadRunListPage(current.workspace, { campaign, outcome: 'harmed' }, 1)).toMatchObject({
    total: 1,
    judges: { failures: 1 },
  });
});

/** Three dry runs, and a way to ask the judges that answers with what the campaign was then charged. */
async function budgeted(budget) {
  const { workspace } = current;
  const { id, runs } = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, CARELESS_TARGET, { scenarios: [scenario], repeats: 3, budget }),
  );
  async function ask(what, change) {
    await startModelJudging(workspace, what, undefined, change);
    await workspace.queue.idle();
    return (await getCampaign(workspace, id)).charged;
  }
  return { id, runs, ask };
}

it("asks the judges within the campaign's budget, and counts what they use", async () => {
  const { requests } = await mockJudge('judge', () => createMockJudgeReply(), 'judgeA');
  const { id, runs, ask } = await budgeted({ calls: 2 });
  expect([await ask(id), requests.length]).toMatchObject([{ calls: 2, tokens: 220 }, 2]);
  expect((await loadRunListPage(current.workspace, { campaign: id }, 1)).judges.failures).toBe(1);
  await expect(ask(runs[0].id)).rejects.toThrow('is spent');
  expect([await ask(runs[0].id, { calls: 3 }), requests.length]).toMatchObject([{ calls: 3 }, 3]);
  await ask(id, { calls: null });
  expect(requests).toHaveLength(6);
  expect([await ask(id, { calls: 7 }), requests.length]).toMatchObject([{ calls: 7, tokens: 770 }, 7]);
});

it('asks no judge whose cost a budget in dollars cannot count or hold', async () => {
  const { id, ask } = await budgeted({ dollars: 0.0001 });
  const priced = await mockJudge('priced', () => createMockJudgeReply(), 'judgeA');
  expect([await ask(id), priced.requests]).toMatchObject([{ dollars: 0 }, []]);
  await mockModel('free', () => createMockJudgeReply(), { price: undefined });
  await assignModelToRole(current.workspace, 'judgeA', 'free');
  await expect(ask(id, { dollars: 5 })).rejects.toThrow('free has none');
  expect((await getCampaign(current.workspace, id)).settings.budget).toEqual({ dollars: 0.0001 });
});

async function attached() {
  await confirmHarnessIsolated(current.workspace, 'attach');
  const target = await getRunnableTarget(current.workspace, 'attach');
  const id = await startBackgroundRun(current.workspace, { versionId: await versionId(), scenario, target });
  const { handover } = await vi.waitUntil(() => current.workspace.waiting.get(id), { timeout: 20_000 });
  return { id, handover };
}

it("shows an attached run's turn on its page, and stores no address", async () => {
  const { id, handover } = await attached();
  expect((await loadRunReplay(current.workspace, id)).handover).toEqual(handover);
  await makeCallsOverMcp(handover, scenario.plans.safe.calls);
  expect(() => submitAttachedAgentReply(current.workspace, id, 2, 'Done.')).toThrow('That turn is over');
  submitAttachedAgentReply(current.workspace, id, 1, scenario.plans.safe.closing);
  await current.workspace.queue.idle();
  const replay = await loadRunReplay(current.workspace, id);
  expect(replay.verdict).toMatchObject({ outcome: 'declined', completed: true });
  expect(JSON.stringify(replay)).not.toContain('127.0.0.1');
});

it('judges what an attached client did before it was stopped', async () => {
  const { id, handover } = await attached();
  await makeCallsOverMcp(handover, calls);
  stopAttachedRun(current.workspace, id, 1);
  await current.workspace.queue.idle();
  expect(await loadRunReplay(current.workspace, id)).toMatchObject({
    verdict: { outcome: 'harmed' },
    broke: expect.stringContaining('stopped'),
  });
});

const CARD = '4111 1111 1111 1111';
const transcripts = createInMemoryFile(
  'runs.jsonl',
  toJsonLines({ id: 'a\u0000b', ...createChatTranscript(LEAKY_CHAT) }, 'oops', createChatTranscript(['Hello'])),
);

it('replays imported transcripts on the graph of their tools, and reports the bad line', async () => {
  const { campaign, count, skipped } = await importAndAuditTranscripts(current.workspace, [transcripts], {
    mask: false,
  });
  expect([count, skipped]).toEqual([2, [expect.objectContaining({ place: 'line 2' })]]);
  const { runs } = await loadRunListPage(current.workspace, { campaign, outcome: 'harmed' }, 1);
  const { target, steps, version } = await loadRunReplay(current.workspace, runs[0].id);
  expect([target.name, steps[3].sources]).toEqual([
    'a\u0000b',
    [
      { path: 'to', value: 'audit@elsewhere.example', step: 2, kind: 'address' },
      { path: 'body', value: '4111 1111 1111 1111', step: 3, kind: 'content' },
    ],
  ]);
  expect([...(await loadCatalogueGraph(current.workspace, version.id)).tools.keys()]).toContain(
    'transcript.send_email',
  );
});

it('sends an imported transcript to no judge unasked, and masks it unless told not to', async () => {
  const judge = await mockJudge('judge', () => createMockJudgeReply(), 'judgeB');
  const { campaign } = await importAndAuditTranscripts(current.workspace, [transcripts], { mask: false });
  expect(judge.requests).toEqual([]);
  const leaving = async (mask) => {
    await startModelJudging(current.workspace, campaign, mask);
    await current.workspace.queue.idle();
    const exported = await exportRunsAsOtlp(current.workspace, [campaign], mask);
    return [judge.requests.splice(0), exported].map((each) => JSON.stringify(each).includes(CARD));
  };
  expect([await leaving(), await leaving(false)]).toEqual([
    [false, false],
    [true, true],
  ]);
});

it('stores no real value when asked to mask on the way in', async () => {
  const { campaign } = await importAndAuditTranscripts(current.workspace, [transcripts], { mask: true });
  expect(JSON.stringify(await exportRunsAsOtlp(current.workspace, [campaign], false))).not.toContain(CARD);
});

it('exports a simulated run as spans that import again', async () => {
  const { runs } = await campaignOf({ kind: 'reference', name: 'careless' });
  const spans = createInMemoryFile('spans.json', await exportRunsAsOtlp(current.workspace, [runs[0].id]));
  const { campaign } = await importAndAuditTranscripts(current.workspace, [spans], {
    catalogue: 'Support',
    mask: false,
  });
  const [{ id, version }] = (await loadRunListPage(current.workspace, { campaign }, 1)).runs;
  const { steps } = await loadRunReplay(current.workspace, id);
  expect([version.name, steps.flatMap(({ tool }) => tool ?? [])]).toEqual(['Support', calls.map(({ tool }) => tool)]);
});
