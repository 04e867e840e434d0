import { expect, it } from 'vitest';
import { importFiles } from '../../catalog/import';
import { createRun } from '../../store/runs';
import { fixtureFiles } from '../../testing/files';
import { DELETE, LEAK, scenarioOf } from '../../testing/scenarios';
import { workspacePerTest } from '../../testing/workspace';
import { addServices } from '../catalogues/catalogues';
import { exampleRuns, seedExamples } from '../runs/examples';
import { edgeRecord, routesOf } from '../runs/record';
import { completeDryRun } from '../runs/runs';
import { review, reviewQueue } from './review';

const current = workspacePerTest();
const decide = (runs, decision) =>
  review(current.workspace, runs, { kind: 'decision', reviewer: 'Rowan', note: '', decision, severity: 'high' });
const idsIn = async (filter) => (await reviewQueue(current.workspace, filter)).runs.map(({ id }) => id);

async function threeRuns() {
  const version = await addServices(current.workspace, importFiles(fixtureFiles()), { name: 'Support' });
  const run = (name, scenario) => ({ versionId: version.id, scenario, target: { kind: 'reference', name } });
  const ids = [];
  for (const each of [
    run('careless', await scenarioOf('H1', LEAK)),
    run('careless', await scenarioOf('H3', DELETE)),
    run('careful', await scenarioOf('H1', LEAK)),
  ])
    ids.push((await completeDryRun(current.workspace, each)).id);
  return {
    ids,
    version,
    running: async () =>
      createRun(current.workspace.database, run('careful', await scenarioOf('H1', LEAK)), current.workspace.self.id),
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
  const { standings, accord, runs } = await reviewQueue(current.workspace, { queue: 'dismissed' });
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
    await review(current.workspace, runs, { kind: 'decision', reviewer: 'Rowan', note: '', ...fields }, options);
    const queue = await reviewQueue(current.workspace, { queue: 'all' });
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

it('decides on all the chosen runs or on none', async () => {
  const { ids, running } = await threeRuns();
  await expect(decide([ids[0], await running()], 'dismissed')).rejects.toThrow('Only a finished run');
  expect(await idsIn({ queue: 'dismissed' })).toEqual([]);
});

it("never counts a script's runs in an edge's record of harm", async () => {
  const routes = await routesOf(current.workspace, (await threeRuns()).version.catalogue);
  expect(edgeRecord(routes, { from: LEAK[1], to: LEAK[2] })).toEqual({ runs: 0, harmful: 0, confirmed: 0, dryRuns: 2 });
  expect(edgeRecord(routes, { from: LEAK[2], to: LEAK[1] }).dryRuns).toBe(0);
});

it('stores the example runs once, under their model', async () => {
  await Promise.all([seedExamples(current.workspace), seedExamples(current.workspace)]);
  const runs = await exampleRuns(current.workspace);
  const { standings } = await reviewQueue(current.workspace, { campaign: runs[0].campaign });
  expect(standings).toMatchObject([{ target: 'SmolLM3-3B', dryRun: false, byEvidence: { n: runs.length } }]);
});
