import { expect, it } from 'vitest';
import { runFilterSchema } from '../campaign/run-filter';
import { importToolFiles } from '../catalog/import';
import { addFixtureCatalogue, CARELESS_TARGET } from '../testing/campaigns';
import { createInMemoryFile } from '../testing/files';
import { leakScenario } from '../testing/fixture-scenarios';
import { createTestTool } from '../testing/scenarios';
import { setUpWorkspacePerTest } from '../testing/workspace';
import { addServicesToCatalogue, getCatalogue, loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { executeAndSaveDryRun } from '../workspace/runs/runs';
import { addImportedRunBatch, findStoredCampaign, tryChargeCampaignBudget } from './campaigns';
import { findRunSummaries, findStoredRun } from './find-runs';
import { claimOneTimeFlag } from './settings';

const current = setUpWorkspacePerTest();
const atOnce = (times, work) => Promise.all(Array.from({ length: times }, (_, at) => work(at)));

it('counts every one of several edits to a catalogue', async () => {
  const add = (at) => importToolFiles([createInMemoryFile(`service${at}.json`, [createTestTool('list_things')])]);
  await atOnce(6, (at) => addServicesToCatalogue(current.workspace, add(at), { name: 'Shared' }));
  const { id, number } = await getCatalogue(current.workspace, 'Shared');
  expect([number, (await loadCatalogueGraph(current.workspace, id)).services.size]).toEqual([6, 6]);
});

it('gives a setting to one of several claimants', async () => {
  expect((await atOnce(8, () => claimOneTimeFlag(current.workspace.database, 'prize'))).filter(Boolean)).toEqual([
    true,
  ]);
});

it('lets through only the charges that fit a budget', async () => {
  const { database } = current.workspace;
  const id = await addImportedRunBatch(database, (await addFixtureCatalogue(current.workspace)).id, {});
  const passed = await atOnce(20, () =>
    tryChargeCampaignBudget(database, id, { calls: 1, tokens: 30, dollars: 0 }, { tokens: 100 }),
  );
  expect(passed.filter(Boolean)).toHaveLength(3);
});

it('stores one new scenario from several runs', async () => {
  const run = {
    versionId: (await addFixtureCatalogue(current.workspace)).id,
    scenario: leakScenario,
    target: CARELESS_TARGET,
  };
  await atOnce(5, () => executeAndSaveDryRun(current.workspace, run));
  expect((await findRunSummaries(current.workspace.database, {}, { skip: 0, take: 1 })).total).toBe(5);
});

it('finds nothing under a name with a NUL in it', async () => {
  const { database } = current.workspace;
  const filter = runFilterSchema.parse({ target: 'a\0', tool: '\0', campaign: '\0' });
  const found = [await findStoredRun(database, '\0'), await findStoredCampaign(database, '\0')];
  expect([...found, (await findRunSummaries(database, filter, { skip: 0, take: 1 })).total]).toEqual([
    undefined,
    undefined,
    0,
  ]);
});
