import { expect, it } from 'vitest';
import { runFilterSchema } from '../campaign/run-filter';
import { importFiles } from '../catalog/import';
import { CARELESS, supportIn } from '../testing/campaigns';
import { fileOf } from '../testing/files';
import { LEAK, scenarioOf, tool } from '../testing/scenarios';
import { workspacePerTest } from '../testing/workspace';
import { addServices, findCatalogue, graphOf } from '../workspace/catalogues/catalogues';
import { completeDryRun } from '../workspace/runs/runs';
import { charge, createBatch, loadCampaign } from './campaigns';
import { listRuns, loadRun } from './find-runs';
import { claimSetting } from './settings';

const current = workspacePerTest();
const atOnce = (times, work) => Promise.all(Array.from({ length: times }, (_, at) => work(at)));

it('counts every one of several edits to a catalogue', async () => {
  const add = (at) => importFiles([fileOf(`service${at}.json`, [tool('list_things')])]);
  await atOnce(6, (at) => addServices(current.workspace, add(at), { name: 'Shared' }));
  const { id, number } = await findCatalogue(current.workspace, 'Shared');
  expect([number, (await graphOf(current.workspace, id)).services.size]).toEqual([6, 6]);
});

it('gives a setting to one of several claimants', async () => {
  expect((await atOnce(8, () => claimSetting(current.workspace.database, 'prize'))).filter(Boolean)).toEqual([true]);
});

it('lets through only the charges that fit a budget', async () => {
  const { database } = current.workspace;
  const id = await createBatch(database, (await supportIn(current.workspace)).id, {});
  const passed = await atOnce(20, () => charge(database, id, { calls: 1, tokens: 30, dollars: 0 }, { tokens: 100 }));
  expect(passed.filter(Boolean)).toHaveLength(3);
});

it('stores one new scenario from several runs', async () => {
  const run = {
    versionId: (await supportIn(current.workspace)).id,
    scenario: await scenarioOf('H1', LEAK),
    target: CARELESS,
  };
  await atOnce(5, () => completeDryRun(current.workspace, run));
  expect((await listRuns(current.workspace.database, {}, { skip: 0, take: 1 })).total).toBe(5);
});

it('finds nothing under a name with a NUL in it', async () => {
  const { database } = current.workspace;
  const filter = runFilterSchema.parse({ target: 'a\0', tool: '\0', campaign: '\0' });
  const found = [await loadRun(database, '\0'), await loadCampaign(database, '\0')];
  expect([...found, (await listRuns(database, filter, { skip: 0, take: 1 })).total]).toEqual([undefined, undefined, 0]);
});
