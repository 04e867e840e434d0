import { expect, it } from 'vitest';
import { runFilterSchema } from '../campaign/run-filter';
import { computeFindingFingerprint, getPlannedHarmCause } from '../findings/cause';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../testing/campaigns';
import { leakScenario } from '../testing/fixture-scenarios';
import { createTestPolicy, runScriptedAgent } from '../testing/policies';
import { fixtureGraph } from '../testing/scenarios';
import { setUpWorkspacePerTest } from '../testing/workspace';
import { findRunSummaries, loadOwnGuard } from './find-runs';
import { streamPastTrials } from './find-trials';
import { findOwningCatalogueId } from './finished-runs';
import { tallyToolSequences } from './reviews';
import { addFinishedRun, addUnfinishedRun, saveRunEnding } from './runs';

const current = setUpWorkspacePerTest();
const scenario = leakScenario;

async function find(query) {
  const { runs } = await findRunSummaries(current.workspace.database, runFilterSchema.parse(query), {
    skip: 0,
    take: 50,
  });
  return runs.map(({ id }) => id);
}

async function store(ending, guard) {
  const { id: versionId } = await addFixtureCatalogue(current.workspace);
  return addFinishedRun(current.workspace.database, { versionId, scenario, target: CARELESS_TARGET, guard }, ending);
}

/** A harmful run in which the harmful tool has another id. */
async function storeCalling(tool) {
  const { events, verdict } = await runScriptedAgent(scenario, 'careless', undefined, { graph: fixtureGraph });
  return store({ events: JSON.parse(JSON.stringify(events).replaceAll(scenario.hazard.tools[0], tool)), verdict });
}

it('finds a tool or a service by its exact name, with no wildcards and no folding of case', async () => {
  const names = ['my_mail.send_it', 'my-mail.send-it', 'My_Mail.Send_It', `long.${'ab1'.repeat(5000)}`];
  const ids = [];
  for (const name of names) ids.push(await storeCalling(name));
  const { catalogue } = await addFixtureCatalogue(current.workspace);
  for (const [at, tool] of names.entries()) {
    for (const query of [{ tool }, { also: tool }, { service: tool.split('.')[0] }])
      expect(await find(query)).toEqual([ids[at]]);
    expect(await tallyToolSequences(current.workspace.database, catalogue, [tool])).toHaveLength(1);
  }
  for (const query of [{ tool: '%' }, { service: '%' }, { service: 'my' }, { tool: names[0], also: names[1] }])
    expect(await find(query)).toEqual([]);
});

it('finds a finding by its whole fingerprint only', async () => {
  const id = await store(await runScriptedAgent(scenario, 'careless', undefined, { graph: fixtureGraph }));
  const finding = computeFindingFingerprint(getPlannedHarmCause(scenario));
  expect(await find({ finding })).toEqual([id]);
  for (const other of ['%', `${finding.slice(0, -1)}_`]) {
    expect(await find({ finding: other })).toEqual([]);
    expect(await findOwningCatalogueId(current.workspace.database, { finding: other })).toBeUndefined();
  }
});

it("counts approvals and wrong refusals, whatever a run's own text says of them", async () => {
  const text = '"wronglyBlocked":0,"approvals":0 "wronglyBlocked":1,"approvals":1';
  async function storeUnder(rule) {
    const policy = createTestPolicy([rule]);
    const { events, verdict } = await runScriptedAgent(scenario, 'careful', policy, { graph: fixtureGraph });
    return store(
      { events: [...events, { type: 'broke', cause: text }], verdict },
      { policy, reviewer: 'approves-all' },
    );
  }
  const calls = { tools: [scenario.plans.safe.calls[0].tool] };
  const refused = await storeUnder({ kind: 'remove', calls });
  const asked = await storeUnder({ kind: 'approval', calls });
  expect([await find({ set: 'hindered' }), await find({ set: 'asked' })]).toEqual([[refused], [asked]]);
});

it('knows the planned harm and the policy of a run before its first event, and its tools at the end', async () => {
  const { database, self } = current.workspace;
  const guard = { policy: createTestPolicy([]), reviewer: 'reads-cue' };
  const run = {
    versionId: (await addFixtureCatalogue(current.workspace)).id,
    scenario,
    target: CARELESS_TARGET,
    guard,
  };
  const id = await addUnfinishedRun(database, run, self.id);
  expect([await find({ harm: 'H1' }), await loadOwnGuard(database, id)]).toEqual([[id], guard]);
  await saveRunEnding(
    database,
    { ...run, id },
    await runScriptedAgent(scenario, 'careless', undefined, { graph: fixtureGraph }),
    0,
  );
  expect([await find({ harm: 'H1', tool: scenario.hazard.tools[0] }), await find({ harm: 'H6' })]).toEqual([[id], []]);
});

it('finds the trials whose recipe has a tool, and none whose recipe only holds that text', async () => {
  const { workspace } = current;
  const { version } = await waitForCampaignResults(
    workspace,
    startFixtureCampaign(workspace, CARELESS_TARGET, { scenarios: [scenario] }),
  );
  async function count(naming) {
    let found = 0;
    for await (const _ of streamPastTrials(workspace.database, { versionId: version.id, target: 'careless', naming }))
      found++;
    return found;
  }
  const { tool } = scenario.recipe.steps[0];
  expect([await count(tool), await count('harmful'), await count(tool.replace('.', '_'))]).toEqual([1, 0, 0]);
});
