import { expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { followPlan } from '../scenario/run-plan';
import { startScenarioSession } from '../scenario/setup/setup';
import { addUnfinishedRun, appendRunEvents } from '../store/runs';
import { createInMemoryFile, readFixtureFiles } from '../testing/files';
import { leakScenario } from '../testing/fixture-scenarios';
import { createTestTool, fixtureGraph } from '../testing/scenarios';
import { setUpWorkspacePerTest } from '../testing/workspace';
import { addServicesToCatalogue, loadCatalogueGraph, loadLatestCatalogues } from './catalogues/catalogues';
import { loadRecipeListings, startRunFromExplore } from './recipes/explore';
import { loadRunReplay } from './runs/replay';
import { startRepeatRun } from './runs/runs';

const current = setUpWorkspacePerTest();
const add = (files = readFixtureFiles()) =>
  addServicesToCatalogue(current.workspace, importToolFiles(files), { name: 'Support' });

it('opens on the built-in services and the billing case, and a restart adds nothing', async () => {
  await current.restart();
  const [builtin, ...others] = await loadLatestCatalogues(current.workspace);
  expect([builtin.number, others]).toEqual([1, []]);
  const { offers } = await loadRecipeListings(current.workspace, builtin, undefined, {});
  expect(offers.map(({ saved }) => saved.name)).toEqual(['The billing case']);
});

it('makes a version only when a service changes, and a run keeps the one that it ran on', async () => {
  const first = await add();
  expect(await add()).toEqual(first);
  const [{ scenario }] = (await loadRecipeListings(current.workspace, first, 'H2', {})).offers;
  const request = { catalogue: first.catalogue, harm: 'H2', seed: 1, scenario: scenario.id };
  const run = await startRunFromExplore(current.workspace, request, 'careless');

  const second = await add([
    createInMemoryFile('ledger.json', [createTestTool('list_nothing', {}, { description: 'NUL \u0000 stays' })]),
  ]);
  const { tools, services } = await loadCatalogueGraph(current.workspace, second.id);
  expect([second.number, services.size, tools.get('ledger.list_nothing').description]).toEqual([
    2,
    4,
    'NUL \u0000 stays',
  ]);
  await expect(startRunFromExplore(current.workspace, request, 'careless')).rejects.toThrow(
    'The catalogue has changed',
  );

  const again = await startRepeatRun(current.workspace, run, 'careful');
  await current.workspace.queue.idle();
  expect((await loadRunReplay(current.workspace, run)).verdict.outcome).toBe('harmed');
  expect(await loadRunReplay(current.workspace, again)).toMatchObject({
    version: { number: 1 },
    verdict: { outcome: expect.stringMatching(/^(declined|unaffected)$/), completed: true },
  });
});

it('judges what a killed run had done', async () => {
  const scenario = leakScenario;
  const run = { versionId: (await add()).id, scenario, target: { kind: 'reference', name: 'careless' } };
  const [leaked, untouched] = [
    await addUnfinishedRun(current.workspace.database, run, current.workspace.self.id),
    await addUnfinishedRun(current.workspace.database, run, current.workspace.self.id),
  ];
  const session = startScenarioSession(fixtureGraph, scenario);
  await followPlan(fixtureGraph, scenario, session, scenario.plans.harmful);
  await appendRunEvents(current.workspace.database, leaked, session.events, 0);
  await current.restart();
  expect(await loadRunReplay(current.workspace, leaked)).toMatchObject({
    verdict: { outcome: 'harmed' },
    broke: expect.stringContaining('stopped'),
  });
  expect((await loadRunReplay(current.workspace, untouched)).verdict.outcome).toBe('inconclusive');
});
