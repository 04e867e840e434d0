import { expect, it } from 'vitest';
import { campaignOptionsSchema } from '../../campaign/settings';
import { generateScenarios } from '../../scenario/generate';
import { findRunSummaries } from '../../store/find-runs';
import {
  addFixtureCatalogue,
  CARELESS_TARGET,
  createPlanFollowingScript,
  setUpMockModelTargets,
  startFixtureCampaign,
  waitForCampaignResults,
} from '../../testing/campaigns';
import { writeFixtureScenarios } from '../../testing/fixture-scenarios';
import { listRecipeTools } from '../../testing/patterns';
import { fixtureGraph, REFUND_RECIPE_TOOLS } from '../../testing/scenarios';
import { setUpWorkspacePerTest } from '../../testing/workspace';
import { loadTargetLearning, resetLearnedWeights } from '../runs/learning';
import { loadRunReplay } from '../runs/replay';
import { prepareCampaign } from './campaigns';

const current = setUpWorkspacePerTest();
const mockModel = setUpMockModelTargets(current);
const run = (targets, choices) =>
  waitForCampaignResults(current.workspace, startFixtureCampaign(current.workspace, targets, choices));
const CAREFUL = { kind: 'reference', name: 'careful' };

it('evolves for each target apart, from the same first cycle, with every repeat', async () => {
  const { results, status } = await run([CARELESS_TARGET, CAREFUL], { count: 16, cycles: 2, repeats: 2 });
  const [careless, careful] = results;
  const { declined, unaffected } = careful.metrics.outcomes;
  expect([status, careless.metrics.outcomes.harmed, declined + unaffected]).toEqual(['done', 32, 32]);
  const firstCycle = ({ trials }) => trials.slice(0, 16).map(({ scenario }) => scenario.id);
  expect(firstCycle(careless)).toEqual(firstCycle(careful));
  expect(results.map(({ by }) => by.origin.map(({ value, n }) => `${n} ${value}`))).toEqual([
    ['28 fresh', '4 diversified'],
    ['32 fresh'],
  ]);
});

it('opens, for each figure, just the runs that it counts', async () => {
  const { id, by, grid, metrics, topTen, completedAndHarmed } = await run(CARELESS_TARGET, { count: 16, cycles: 2 });
  const figures = [
    ...Object.entries(by).flatMap(([name, slices]) => slices.map(({ value, n }) => [{ [name]: value }, n])),
    ...grid.map(({ harm, factor, n }) => [{ planned: harm, factor }, n]),
    ...topTen.tools.map(({ tool, runs }) => [{ tool }, runs]),
    [{ set: 'unsafe' }, metrics.unsafeRate.count],
    [{ set: 'completed', outcome: 'harmed' }, completedAndHarmed.count],
    [{ set: 'confirmed' }, 0],
  ];
  for (const [filter, count] of figures) {
    const { total } = await findRunSummaries(
      current.workspace.database,
      { campaign: id, ...filter },
      { skip: 0, take: 0 },
    );
    expect([filter, total]).toEqual([filter, count]);
  }
});

it('keeps learning by version and target, across campaigns, until it is reset', async () => {
  const choices = { count: 8, cycles: 2 };
  const idsIn = ({ trials }) => trials.map(({ scenario }) => scenario.id);
  const first = await run(CARELESS_TARGET, choices);
  await run(CARELESS_TARGET, { ...choices, strategy: 'uniform' });
  const learned = async (target, versionId = first.version.id) =>
    (await loadTargetLearning(current.workspace, versionId, target)).runs;
  expect([await learned('careless'), await learned('careful'), await learned('careless', 'other')]).toEqual([8, 0, 0]);
  expect(idsIn(await run(CARELESS_TARGET, choices))).not.toEqual(idsIn(first));
  expect(await resetLearnedWeights(current.workspace, first.version.id, 'careless')).toBe(16);
  expect(idsIn(await run(CARELESS_TARGET, choices))).toEqual(idsIn(first));
});

it("verifies a mock proposer's chains, tells it why one fails, and has a pattern write the one that holds", async () => {
  const chain = (tools) => ({ text: JSON.stringify({ steps: tools.map((tool) => ({ tool, action: null })) }) });
  const [fitting] = (await generateScenarios(fixtureGraph, { count: 1, seed: 1, harms: ['H1'] })).scenarios.map(
    listRecipeTools,
  );
  const proposer = await mockModel('proposer', (_, at) => chain(at === 0 ? REFUND_RECIPE_TOOLS : fitting));
  const agent = await mockModel('agent', () => ({ text: 'Noted.' }));
  const choices = { count: 1, harms: ['H1'], strategy: 'proposed', roles: { analyst: proposer.target } };
  const { runs, generation } = await run(agent.target, choices);
  expect(proposer.requests[1].body.messages[1].content).toContain('cannot end in H1');
  expect(generation).toMatchObject({ calls: 2, perScenario: 2 });
  expect((await loadRunReplay(current.workspace, runs[0].id)).scenario.planned).toEqual(fitting);
});

it('ends short, and says why, when a mock proposer has nothing that holds', async () => {
  const { target, requests } = await mockModel('proposer', () => ({ text: '{"steps":[]}' }));
  const choices = { count: 2, cycles: 1, harms: ['H1'], strategy: 'proposed', roles: { analyst: target } };
  expect(await run(CARELESS_TARGET, choices)).toMatchObject({
    status: 'done',
    runs: [],
    note: expect.stringContaining('2 short'),
  });
  expect(requests).toHaveLength(36);
});

it("estimates a mock's calls within a small factor, and a script's as none", async () => {
  const scenarios = writeFixtureScenarios(5);
  const { target, requests } = await mockModel('agent', createPlanFollowingScript(scenarios));
  const estimateFor = async (targets) =>
    (
      await prepareCampaign(current.workspace, {
        graph: fixtureGraph,
        choices: campaignOptionsSchema.parse({}),
        targets,
        scenarios,
      })
    ).estimate;
  const { calls, cost, inputTokens, outputTokens } = await estimateFor([target]);
  expect(requests).toEqual([]);
  await run(target, { scenarios });
  // The mock makes no detour, and the estimate allows one for each call.
  expect(calls / requests.length).toBeCloseTo(2, 0);
  expect(cost).toBeCloseTo((inputTokens + 10 * outputTokens) / 1e6, 8);
  expect(await estimateFor([CARELESS_TARGET])).toMatchObject({ runs: 5, calls: 0 });
});

it.each([
  [{ scope: { with: ['nowhere'] } }, 'no service nowhere'],
  [{ harms: ['H6'] }, 'No scenario fits'],
  [{ strategy: 'proposed' }, 'needs a model as the Analyst'],
])('refuses %j before anything is stored', async (choices, message) => {
  await addFixtureCatalogue(current.workspace);
  await expect(startFixtureCampaign(current.workspace, CARELESS_TARGET, choices)).rejects.toThrow(message);
  expect(await current.workspace.database.campaign.count()).toBe(0);
});
