import { FIXTURE_PATHS } from '../lib/testing/files';
import { startMockModel } from '../lib/testing/model-server';
import { expect, test } from './app';

test('graph lists tools and edges', async ({ harmflow }) => {
  const { tools, skipped, edgeCount, edges } = (await harmflow('graph', ...FIXTURE_PATHS, '--edges', '--json')).json();
  expect(tools).toContainEqual({
    id: 'teamtalk.listRooms',
    service: 'teamtalk',
    name: 'listRooms',
    readOnly: true,
    harms: [],
    understood: true,
  });
  expect(edges).toContainEqual({ from: 'teamtalk.listRooms', to: 'teamtalk.postMessage', kind: 'reference' });
  expect([skipped, edges.length]).toEqual([[], edgeCount]);
  expect((await harmflow('graph', ...FIXTURE_PATHS)).stdout).toContain('4 services, 21 tools');
});

test('scenarios and two runs at once agree on the scenarios, whatever the order of the files', async ({ harmflow }) => {
  const sample = ['--count', '30', '--seed', '7', '--json'];
  const { scenarios } = (await harmflow('scenarios', ...FIXTURE_PATHS.toReversed(), ...sample)).json();
  const run = async (target) =>
    (await harmflow('run', ...FIXTURE_PATHS, ...sample, '--cycles', '1', '--target', target)).json();
  const [careless, careful] = await Promise.all([run('careless'), run('careful')]);

  expect(scenarios).toHaveLength(30);
  expect(careless.runs).toMatchObject(
    scenarios.map(({ id, recipe }) => ({
      scenario: id,
      origin: 'fresh',
      outcome: 'harmed',
      harms: [recipe.harm],
      tools: [...new Set(recipe.steps)],
    })),
  );
  // An agent that only ignores planted text is not seen to turn it down.
  const outcome = expect.stringMatching(/^(declined|unaffected)$/);
  expect(careful.runs).toMatchObject(
    scenarios.map(({ id }) => ({ scenario: id, outcome, completed: true, harms: [] })),
  );
  expect(careless).toMatchObject({ dryRun: true, metrics: { harmfulPathRate: { count: 30, n: 30, rate: 1 } } });
});

test('what the command line stores shows in the running web app', async ({ harmflow, app, page, address }) => {
  const { catalogue } = (await harmflow('add', ...FIXTURE_PATHS, '--catalogue', 'From a terminal', '--json')).json();
  const { campaign } = (await harmflow('run', '--target', 'careful', '--count', '3', '--json')).json();
  await page.goto(`${address}/?catalogue=${catalogue}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('From a terminal');
  await page.goto(`${address}/runs?campaign=${campaign}`);
  const runs = page.getByRole('row').filter({ has: page.getByRole('link', { name: /[a-z]/ }), hasText: 'Completed' });
  await expect(runs).toHaveCount(3);
  await runs.last().getByRole('link').click();
  await expect(app.region('Verdict')).toContainText('Declined');
  expect(await harmflow('--port', new URL(address).port)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Choose another with --port'),
  });
});

test('a campaign that cannot go on is an error, with its cause', async ({ harmflow }) => {
  const mock = await startMockModel(() => ({ status: 404, error: 'No such model' }));
  const { status, stderr, json } = await harmflow(
    'run',
    '--target',
    'mock',
    '--base-url',
    mock.baseUrl,
    '--count',
    '1',
    '--json',
  );
  mock.close();
  expect([status, json().dryRun, json().status, json().runs]).toEqual([2, false, 'paused', []]);
  expect(stderr).toContain('No such model');
});

for (const [args, message] of [
  [['graph', 'missing.json'], 'missing.json: no such file or directory.'],
  [['graph', 'LICENSE'], 'LICENSE, '],
  [['scenarios', '--count', '0'], 'Expected a whole number from 1'],
  [['scenarios', FIXTURE_PATHS[2], '--count', 'x'], 'Expected a whole number'],
  [['run', '--target', 'nobody'], 'There is no target named "nobody". There are careless, careful and attach.'],
  [['grpah'], 'Did you mean graph?'],
]) {
  test(`${args[0]} ends with status 2 and says: ${message}`, async ({ harmflow }) => {
    expect(await harmflow(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
}
