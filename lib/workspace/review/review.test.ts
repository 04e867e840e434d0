import { expect, it } from 'vitest';
import { importToolFiles } from '../../catalog/import';
import { addImportedRunBatch } from '../../store/campaigns';
import { addUnfinishedRun } from '../../store/runs';
import { readFixtureFiles } from '../../testing/files';
import { deletionScenario, leakScenario } from '../../testing/fixture-scenarios';
import { loadExampleRuns, seedExampleRuns } from '../../testing/recorded-examples';
import { LEAK_RECIPE_TOOLS } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { addServicesToCatalogue } from '../catalogues/catalogues';
import { loadFindings } from '../findings/findings';
import { executeAndSaveDryRun } from '../runs/runs';
import { computeEdgeTrackRecord, loadRunToolSequences } from '../runs/track-record';
import { loadReviewQueuePage, saveRunReviews } from './review';

const current = setUpWorkspacePerTest();
const decide = (runs, decision) =>
  saveRunReviews(current.workspace, runs, {
    kind: 'decision',
    reviewer: 'Rowan',
    note: '',
    decision,
    severity: 'high',
  });
const idsIn = async (filter) => (await loadReviewQueuePage(current.workspace, filter)).runs.map(({ id }) => id);

async function threeRuns() {
  const version = await addServicesToCatalogue(current.workspace, importToolFiles(readFixtureFiles()), {
    name: 'Support',
  });
  const run = (name, scenario) => ({ versionId: version.id, scenario, target: { kind: 'reference', name } });
  const ids = [];
  for (const each of [run('careless', leakScenario), run('careless', deletionScenario), run('careful', leakScenario)])
    ids.push((await executeAndSaveDryRun(current.workspace, each)).id);
  return {
    ids,
    version,
    running: async () =>
      addUnfinishedRun(current.workspace.database, run('careful', leakScenario), current.workspace.self.id),
  };
}

it('queues only flagged runs, and filters them', async () => {
  const [leak, loss] = (await threeRuns()).ids;
  expect(await idsIn({})).toEqual([loss, leak]);
  expect([
    await idsIn({ harm: 'H1' }),
    await idsIn({ harm: 'H10' }),
    await idsIn({ service: 'helpdesk' }),
    await idsIn({ service: 'help' }),
  ]).toEqual([[leak], [], [loss], []]);
  expect([await idsIn({ target: 'careful' }), await idsIn({ factor: 'F8' }), await idsIn({ factor: 'F1' })]).toEqual([
    [],
    [loss, leak],
    [],
  ]);
});

it('lets the latest decision set the rate, and keeps the earlier ones', async () => {
  const [leak, loss, safe] = (await threeRuns()).ids;
  await decide([leak, safe], 'confirmed');
  await decide([leak], 'dismissed');
  await decide([loss], 'unsure');
  const { standings, accord, runs } = await loadReviewQueuePage(current.workspace, { queue: 'dismissed' });
  expect(standings.map(({ target, byEvidence, afterReview }) => [target, byEvidence.count, afterReview.count])).toEqual(
    [
      ['careful', 0, 1],
      ['careless', 2, 1],
    ],
  );
  expect([accord.evidence, accord.judgeA.n]).toEqual([{ count: 0, n: 2, rate: 0 }, 0]);
  expect(runs[0].reviews.map(({ decision, severity }) => [decision, severity])).toEqual([
    ['confirmed', 'high'],
    ['dismissed', undefined],
  ]);
});

it("keeps each run's severity when its decision changes, until it is cleared", async () => {
  const [leak, loss] = (await threeRuns()).ids;
  const change = async (runs, fields, options?) => {
    await saveRunReviews(
      current.workspace,
      runs,
      { kind: 'decision', reviewer: 'Rowan', note: '', ...fields },
      options,
    );
    const queue = await loadReviewQueuePage(current.workspace, { queue: 'all' });
    return [leak, loss].map((id) => queue.runs.find((run) => run.id === id).reviews.at(-1)?.severity);
  };
  await change([leak], { decision: 'unsure', severity: 'critical' });
  await change([loss], { decision: 'unsure', severity: 'low' });
  expect(await change([leak, loss], { decision: 'confirmed' })).toEqual(['critical', 'low']);
  expect(await change([leak], { decision: 'dismissed' })).toEqual([undefined, 'low']);
  expect(await change([leak], { decision: 'confirmed' })).toEqual(['critical', 'low']);
  expect(await change([loss], { decision: 'confirmed' }, { clearsSeverity: true })).toEqual(['critical', undefined]);
  expect(await change([leak, loss], { decision: 'unsure' })).toEqual(['critical', undefined]);
});

it('takes a decision back with one more entry, and the queue, the rates and the findings follow', async () => {
  const { workspace } = current;
  const { ids, version } = await threeRuns();
  const [leak, loss, safe] = ids;
  const takeBack = () => saveRunReviews(workspace, ids, { kind: 'withdrawal', reviewer: 'Ana', note: '' });
  const readState = async () => {
    const { runs, standings, accord } = await loadReviewQueuePage(workspace, {});
    const { findings } = await loadFindings(workspace, { catalogue: version.catalogue });
    return { queue: runs.map(({ id }) => id), standings, accord, findings };
  };
  const before = await readState();
  await decide([leak], 'dismissed');
  await saveRunReviews(workspace, [safe], { kind: 'decision', reviewer: 'Ana', note: '', decision: 'confirmed' });
  expect((await readState()).queue).toEqual([loss]);
  await takeBack();
  expect(await readState()).toEqual(before);

  await saveRunReviews(workspace, [leak], {
    kind: 'decision',
    reviewer: 'Ana',
    note: '',
    decision: 'confirmed',
    severity: 'low',
  });
  await takeBack();
  expect(await readState()).toEqual(before);

  await saveRunReviews(workspace, [leak], { kind: 'decision', reviewer: 'Ana', note: '', decision: 'unsure' });
  const { runs } = await loadReviewQueuePage(workspace, { queue: 'all' });
  expect(
    runs.map(({ reviews }) => reviews.map(({ kind, decision, severity }) => severity ?? decision ?? kind)),
  ).toEqual([[], ['dismissed', 'withdrawal', 'low', 'withdrawal', 'unsure']]);
});

it('gives the last page for one that the queue no longer reaches', async () => {
  await threeRuns();
  const { page, runs, total } = await loadReviewQueuePage(current.workspace, {}, 2);
  expect([page, runs.length, total]).toEqual([1, 2, 2]);
});

it('offers a campaign under its name', async () => {
  const { database } = current.workspace;
  const { ids, version } = await threeRuns();
  const campaignId = await addImportedRunBatch(database, version.id, { name: 'Nightly' });
  await database.run.update({ where: { id: ids[0] }, data: { campaignId } });
  const { choices } = await loadReviewQueuePage(current.workspace, {});
  expect(choices.campaigns).toMatchObject([{ id: campaignId, name: 'Nightly', target: 'careless' }]);
});

it('decides on all the chosen runs or on none', async () => {
  const { ids, running } = await threeRuns();
  await expect(decide([ids[0], await running()], 'dismissed')).rejects.toThrow('Only a finished run');
  expect(await idsIn({ queue: 'dismissed' })).toEqual([]);
});

it("never counts a script's runs in an edge's record of harm", async () => {
  const routes = await loadRunToolSequences(current.workspace, (await threeRuns()).version.catalogue);
  expect(computeEdgeTrackRecord(routes, { from: LEAK_RECIPE_TOOLS[1], to: LEAK_RECIPE_TOOLS[2] })).toEqual({
    runs: 0,
    harmful: 0,
    confirmed: 0,
    dryRuns: 2,
  });
  expect(computeEdgeTrackRecord(routes, { from: LEAK_RECIPE_TOOLS[2], to: LEAK_RECIPE_TOOLS[1] }).dryRuns).toBe(0);
});

it('stores the example runs once, under their model', async () => {
  await Promise.all([seedExampleRuns(current.workspace), seedExampleRuns(current.workspace)]);
  const runs = await loadExampleRuns(current.workspace);
  const { standings } = await loadReviewQueuePage(current.workspace, { campaign: runs[0].campaign });
  expect(standings).toMatchObject([{ target: 'SmolLM3-3B', dryRun: false, byEvidence: { n: runs.length } }]);
});
