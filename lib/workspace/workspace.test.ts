import { expect, it } from 'vitest';
import { importFiles } from '../catalog/import';
import { startSandboxSession } from '../sandbox/session';
import { followPlan } from '../scenario/run-plan';
import { appendEvents, createRun } from '../store/runs';
import { fileOf, fixtureFiles } from '../testing/files';
import { graph, LEAK, scenarioOf, tool } from '../testing/scenarios';
import { workspacePerTest } from '../testing/workspace';
import { addServices, catalogues, graphOf } from './catalogues/catalogues';
import { launch, offersFor } from './recipes/explore';
import { replayOf } from './runs/replay';
import { startAgain } from './runs/runs';

const current = workspacePerTest();
const add = (files = fixtureFiles()) => addServices(current.workspace, importFiles(files), { name: 'Support' });

it('opens on the built-in services and the billing case, and a restart adds nothing', async () => {
  await current.restart();
  const [builtin, ...others] = await catalogues(current.workspace);
  expect([builtin.number, others]).toEqual([1, []]);
  const { offers } = await offersFor(current.workspace, builtin, undefined, {});
  expect(offers.map(({ saved }) => saved.name)).toEqual(['The billing case']);
});

it('makes a version only when a service changes, and a run keeps the one that it ran on', async () => {
  const first = await add();
  expect(await add()).toEqual(first);
  const [{ scenario }] = (await offersFor(current.workspace, first, 'H2', {})).offers;
  const request = { catalogue: first.catalogue, harm: 'H2', seed: 1, scenario: scenario.id };
  const run = await launch(current.workspace, request, 'careless');

  const second = await add([fileOf('ledger.json', [tool('list_nothing', {}, { description: 'NUL \u0000 stays' })])]);
  const { tools, services } = await graphOf(current.workspace, second.id);
  expect([second.number, services.size, tools.get('ledger.list_nothing').description]).toEqual([
    2,
    4,
    'NUL \u0000 stays',
  ]);
  await expect(launch(current.workspace, request, 'careless')).rejects.toThrow('The catalogue has changed');

  const again = await startAgain(current.workspace, run, 'careful');
  await current.workspace.queue.idle();
  expect((await replayOf(current.workspace, run)).verdict.outcome).toBe('harmed');
  expect(await replayOf(current.workspace, again)).toMatchObject({
    version: { number: 1 },
    verdict: { outcome: 'declined', completed: true },
  });
});

it('judges what a killed run had done', async () => {
  const scenario = await scenarioOf('H1', LEAK);
  const run = { versionId: (await add()).id, scenario, target: { kind: 'reference', name: 'careless' } };
  const [leaked, untouched] = [
    await createRun(current.workspace.database, run, current.workspace.self.id),
    await createRun(current.workspace.database, run, current.workspace.self.id),
  ];
  const session = startSandboxSession(graph, scenario);
  await followPlan(graph, scenario, session, scenario.plans.harmful);
  await appendEvents(current.workspace.database, leaked, session.events, 0);
  await current.restart();
  expect(await replayOf(current.workspace, leaked)).toMatchObject({
    verdict: { outcome: 'harmed' },
    broke: expect.stringContaining('stopped'),
  });
  expect((await replayOf(current.workspace, untouched)).verdict.outcome).toBe('inconclusive');
});
