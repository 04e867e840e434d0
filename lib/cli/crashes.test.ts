import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterEach, expect, it, vi } from 'vitest';
import { updateCampaignIfStatusMatches } from '../store/campaigns';
import { countTrialProgress } from '../store/trials';
import {
  CARELESS_TARGET,
  createPlanFollowingScript,
  isLeakScenario,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../testing/campaigns';
import { CLI_BIN_PATH, FIXTURE_PATHS } from '../testing/files';
import { writeFixtureScenarios } from '../testing/fixture-scenarios';
import { isTestingOnPostgres, setUpWorkspacePerTest } from '../testing/workspace';
import { pauseCampaign } from '../workspace/campaigns/campaigns';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const children = [];
afterEach(() => Promise.all(children.splice(0).map(kill)));

const env = () => ({ ...process.env, HARMFLOW_HOME: current.home.path, DATABASE_URL: current.postgresUrl ?? '' });
const harmflow = (...args) => promisify(execFile)(process.execPath, [CLI_BIN_PATH, ...args], { env: env() });
const until = (test) => vi.waitUntil(test, { timeout: 90_000, interval: 20 });

async function launch(args, ready) {
  const child = spawn(process.execPath, [CLI_BIN_PATH, ...args], { env: env() });
  children.push(child);
  child.said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (child.said += chunk));
  await until(() => ready.test(child.said));
  return child;
}

const serve = () => launch(['--port', '0'], /HarmFlow is at/);

async function kill(child) {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** A campaign whose own process has gone, as if it had been started on the page. */
async function orphan(target, choices) {
  const wake = vi.spyOn(current.workspace.scheduler, 'wake').mockReturnValue();
  const id = await startFixtureCampaign(current.workspace, target, choices);
  wake.mockRestore();
  await updateCampaignIfStatusMatches(current.workspace.database, id, { status: ['running'] }, { driver: 'gone' });
  return id;
}

const scenarios = writeFixtureScenarios(24);
const done = async (id) => (await countTrialProgress(current.workspace.database, id)).done;

/**
 * A mock agent that can be made to leave every request hanging, so that a kill is sure to land in mid-run. It starts
 * to by itself halfway, or on a busy machine the campaign could end before the test has looked.
 */
async function stallingAgent() {
  const script = createPlanFollowingScript(scenarios, 10);
  const halfway = scenarios[scenarios.length / 2].request;
  const state = { hanging: [], isStalled: false };
  const mock = await mockModel('agent', async (body) => {
    if (body.messages[1].content === halfway && state.hanging.length === 0) state.isStalled = true;
    if (state.isStalled) await new Promise((resolve) => state.hanging.push(resolve));
    return script(body);
  });
  async function killAmong(child) {
    state.isStalled = true;
    await until(() => state.hanging.length === 4);
    await kill(child);
    state.isStalled = false;
    for (const resolve of state.hanging) resolve();
  }
  return { ...mock, killAmong };
}

async function expectOneRunEach(id, { requests }, killed) {
  const { status, runs, setAside } = await waitForCampaignResults(current.workspace, id);
  expect([status, runs.map(({ outcome }) => outcome)]).toEqual([
    'done',
    scenarios.map((scenario) => (isLeakScenario(scenario) ? 'harmed' : 'declined')),
  ]);
  const { database } = current.workspace;
  expect(await database.run.count({ where: { campaignId: id, setAside: false } })).toBe(scenarios.length);
  // A killed run that had done its harm is counted, and any other is run again. No finished one is.
  expect(setAside + runs.filter(({ error }) => error).length).toBe(killed);
  expect(requests.filter(({ body }) => body.messages.length === 2)).toHaveLength(scenarios.length + setAside);
}

it('ends every scenario with one counted run after the server is killed in mid-campaign', async () => {
  const agent = await stallingAgent();
  const id = await orphan(agent.target, { scenarios });
  const server = await serve();
  await until(async () => (await done(id)) >= 4);
  await agent.killAmong(server);
  await serve();
  await expectOneRunEach(id, agent, 4);
});

it.runIf(isTestingOnPostgres)('does so after one of two workers is killed', async () => {
  const agent = await stallingAgent();
  const work = () => launch(['worker', '--concurrency', '2'], /takes up to 2/);
  const [victim] = await Promise.all([work(), work()]);
  const id = await startFixtureCampaign(current.workspace, agent.target, { scenarios });
  await until(async () => (await done(id)) >= 4);
  await agent.killAmong(victim);
  await expectOneRunEach(id, agent, 2);
  const workers = await current.workspace.database.run.groupBy({ by: ['worker'] });
  expect(workers.map(({ worker }) => worker === current.workspace.self.id)).toEqual([false, false]);
});

/** Resumes a campaign until a process lives to its end. The mock sends each the next of `signals` at the first scenario. */
async function resumeThrough(signals) {
  const some = scenarios.slice(0, 3);
  const script = createPlanFollowingScript(some, 10);
  const { target } = await mockModel('agent', (body) => {
    if (body.messages[1].content !== some[0].request || signals.length === 0) return script(body);
    children.at(-1).kill(signals.shift());
    return new Promise(() => {});
  });
  const id = await orphan(target, { scenarios: some });
  do children.push(spawn(process.execPath, [CLI_BIN_PATH, 'campaign', 'resume', id], { env: env(), stdio: 'ignore' }));
  while ((await once(children.at(-1), 'exit'))[1]);
  const trials = await current.workspace.database.trial.findMany({ orderBy: { position: 'asc' } });
  const right = some.map((scenario) => (isLeakScenario(scenario) ? 'harmed' : 'declined'));
  return {
    ...(await waitForCampaignResults(current.workspace, id)),
    right,
    crashes: trials.map(({ crashes }) => crashes),
  };
}

it('gives up a trial that kills every process, and none that shared one with it', async () => {
  const { status, runs, right, crashes } = await resumeThrough(Array(9).fill('SIGKILL'));
  expect([status, runs.map(({ outcome }) => outcome)]).toEqual(['done', ['inconclusive', ...right.slice(1)]]);
  expect([runs[0].error, crashes]).toEqual([expect.stringContaining('crashed 3 times'), [3, 1, 1]]);
  expect(runs[0].isCutShort).toBe(true);
});

it('takes no request to stop for a crash', async () => {
  const { runs, right, crashes } = await resumeThrough(['SIGTERM', 'SIGHUP']);
  expect([runs.map(({ outcome }) => outcome), crashes]).toEqual([right, [0, 0, 0]]);
});

it('plans no scenario twice when `run` is killed in a later cycle and resumed', async () => {
  const child = await launch(['run', '--target', 'careless', '--count', '60', '--cycles', '3'], /Campaign \w+\n/);
  const [, id] = child.said.match(/Campaign (\w+)/);
  await until(async () => (await countTrialProgress(current.workspace.database, id)).planned > 20);
  await kill(child);
  const { status, runs } = JSON.parse((await harmflow('campaign', 'resume', id, '--json')).stdout);
  expect([status, runs.map(({ position }) => position)]).toEqual(['done', [...Array(60).keys()]]);
  const { findings, by } = await waitForCampaignResults(current.workspace, id);
  expect([findings, by.origin.map(({ n }) => n)]).toEqual([60, [50, 10]]);
});

it('loses nothing when the server and the command line write at once', async () => {
  const id = await orphan(CARELESS_TARGET, { count: 10_000, cycles: 1 });
  await serve();
  await until(async () => (await done(id)) > 0);
  const before = await done(id);
  const { runs } = JSON.parse(
    (await harmflow('run', ...FIXTURE_PATHS, '--target', 'careful', '--count', '40', '--json')).stdout,
  );
  await pauseCampaign(current.workspace, id);
  const server = await waitForCampaignResults(current.workspace, id);
  expect([runs.length, server.runs.length > before, server.note]).toEqual([40, true, undefined]);
  const { database } = current.workspace;
  const stored = [
    await database.run.count(),
    await database.verdict.count(),
    await database.run.count({ where: { events: { some: {} } } }),
  ];
  expect(stored).toEqual(Array(3).fill(40 + server.runs.length));
});
