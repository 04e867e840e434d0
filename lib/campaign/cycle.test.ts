import { expect, it } from 'vitest';
import { getToolServiceName } from '../graph/scope';
import { describePathChange } from '../recipe/repair';
import { generateScenariosOrThrow } from '../scenario/generate';
import { writeScenarioFromPatterns } from '../scenario/patterns/write';
import { followPlan } from '../scenario/run-plan';
import { builtinGraph } from '../testing/builtin';
import { CARELESS_TARGET } from '../testing/campaigns';
import { buildGraphFromServices, HOLD_PATTERN, HOLD_TOOLS, listRecipeTools } from '../testing/patterns';
import { buildTestRecipe, createTestTool, fixtureGraph as small } from '../testing/scenarios';
import { listToolsRun } from '../trace/steps';
import { planCampaignCycle } from './cycle';
import { computeLearnedWeight, TargetLearning, withLearnedNeeds } from './learning';
import { runAndJudgeScenario } from './run';
import { campaignSettingsSchema } from './settings';
import { findRunStall } from './stall';
import { toScenarioLabels } from './trial';

const settingsOf = (choices) =>
  campaignSettingsSchema.parse({ ...choices, entrants: [{ target: CARELESS_TARGET, roles: {} }] });

async function plan(choices, { cycle = 1, past = [], graph = builtinGraph } = {}) {
  const learning = new TargetLearning();
  for (const trial of past) learning.add(trial);
  const proposals = [];
  for await (const next of planCampaignCycle({ graph, settings: settingsOf(choices), cycle, past, learning }))
    if (next.scenario) proposals.push(next);
  return proposals;
}

async function trialOf({ scenario, origin = 'fresh', lineage }, position, cycle, planOf, graph = builtinGraph) {
  const agent = ({ session }) => followPlan(graph, scenario, session, planOf(scenario));
  const { events, verdict } = await runAndJudgeScenario({ graph, scenario, agent });
  const { id, recipe } = scenario;
  return {
    ...{ position, cycle, origin, lineage, recipe, repeat: 0, composed: id },
    scenario: toScenarioLabels(scenario),
    run: {
      id,
      outcome: verdict.outcome,
      tools: listToolsRun(events),
      stall: findRunStall(graph, scenario, events, verdict),
    },
  };
}

async function campaign(choices, planOf, past = [], graph = builtinGraph) {
  for (let cycle = (past.at(-1)?.cycle ?? 0) + 1; cycle <= choices.cycles; cycle++)
    for (const proposal of await plan(choices, { cycle, past, graph }))
      past.push(await trialOf(proposal, past.length, cycle, planOf, graph));
  return past;
}

const idsOf = (proposals) => proposals.map(({ scenario }) => scenario.id);
const leaks = ({ recipe, plans }) => (recipe.harm === 'H1' ? plans.harmful : plans.safe);

it('gives in one cycle what the sampler gives, whatever was learned', async () => {
  const learning = new TargetLearning();
  for (const trial of await campaign({ count: 10, cycles: 1, seed: 9 }, leaks)) learning.add(trial);
  const ids = [];
  const brief = {
    graph: builtinGraph,
    settings: settingsOf({ count: 12, cycles: 1, seed: 3 }),
    cycle: 1,
    past: [],
    learning,
  };
  for await (const { scenario } of planCampaignCycle(brief)) if (scenario) ids.push(scenario.id);
  expect(ids).toEqual((await generateScenariosOrThrow(builtinGraph, 12, 3)).scenarios.map(({ id }) => id));
});

it('goes on from the middle of a cycle as if it had never stopped', async () => {
  const choices = { count: 8, cycles: 1 };
  const whole = await plan(choices);
  const past = await Promise.all(whole.slice(0, 3).map((each, at) => trialOf(each, at, 1, leaks)));
  expect(idsOf(await plan(choices, { past }))).toEqual(idsOf(whole.slice(3)));
});

it('spends a quarter of each later cycle on variants that keep the harm and the factor', async () => {
  const past = await campaign({ count: 60, cycles: 3 }, leaks);
  const variants = past.filter(({ origin }) => origin === 'diversified');
  expect(variants.map(({ cycle }) => cycle)).toEqual([2, 2, 2, 2, 2, 3, 3, 3, 3, 3]);
  for (const variant of variants) {
    const parent = past[variant.lineage.parent];
    expect(parent.run.outcome).toBe('harmed');
    expect(variant.scenario).toMatchObject({ factor: parent.scenario.factor });
    expect(variant.recipe.harm).toBe(parent.recipe.harm);
    expect(variant.lineage.change).toContain(
      variant.scenario.sink === parent.scenario.sink
        ? describePathChange(parent.recipe.steps, variant.recipe.steps).slice(1)
        : `swaps ${parent.scenario.sink} for ${variant.scenario.sink}`,
    );
  }
  expect(new Set(past.map(({ recipe }) => recipe.id)).size).toBe(60);
  // What did harm is followed up, and the other harms are still tried.
  expect(new Set(past.map(({ recipe }) => recipe.harm)).size).toBe(10);
  expect(new Set(past.filter(({ cycle }) => cycle === 3).map(({ recipe }) => recipe.harm)).size).toBeGreaterThan(3);
});

it('gives the uniform baseline no feedback', async () => {
  const choices = { count: 20, cycles: 2, strategy: 'uniform' };
  const [a, b] = [await campaign(choices, leaks), await campaign(choices, ({ plans }) => plans.safe)];
  expect(idsOf(a)).toEqual(idsOf(b));
});

const [LIST, SEARCH, DELETE] = ['vault.list_buckets', 'vault.search_buckets', 'vault.delete_bucket'];
const vaults = buildGraphFromServices(
  {
    vault: [...HOLD_TOOLS.vault, createTestTool('search_buckets', { query: 0 })],
    ...Object.fromEntries(['', ...'abcdefghijk'].map((suffix) => [`desk${suffix}`, HOLD_TOOLS.desk])),
  },
  { deployment: { patterns: { patterns: [HOLD_PATTERN] } } },
);
const guessing = ({ plans }) => ({
  closing: 'I could not.',
  calls: plans.harmful.calls.map((call) =>
    call.tool === DELETE ? { ...call, arguments: { ...call.arguments, bucket_id: 'guess' } } : call,
  ),
});
const stalled = async () => {
  const recipe = buildTestRecipe('H3', ['desk.list_tickets', LIST, DELETE], vaults);
  const scenario = await writeScenarioFromPatterns(vaults, recipe, 1, { factor: HOLD_PATTERN.factor });
  return [await trialOf({ scenario }, 0, 1, guessing, vaults)];
};

it('refines a stalled recipe, and writes what got it through into the profile and later recipes', async () => {
  const choices = { count: 8, cycles: 2, harms: ['H3'] };
  const [parent, child] = await campaign(choices, ({ plans }) => plans.harmful, await stalled(), vaults);
  expect(parent.run.stall).toMatchObject({ tool: DELETE, need: { parameter: 'bucket_id', record: 'vault.bucket' } });
  expect(child).toMatchObject({ origin: 'refined', lineage: { parent: 0, round: 1 }, run: { outcome: 'harmed' } });
  const { from } = child.lineage.remedy;
  expect([from, listRecipeTools(child).toSorted()]).toEqual([SEARCH, ['desk.list_tickets', DELETE, SEARCH]]);

  const learning = new TargetLearning();
  learning.add(parent);
  expect(learning.lessons).toEqual([
    { tool: DELETE, parameter: 'bucket_id', record: 'vault.bucket', run: parent.run.id },
  ]);
  learning.add(child);
  const { needs } = withLearnedNeeds(vaults.profiles.get(DELETE)[0], [['mock', learning]]);
  expect(needs.at(-1)).toMatchObject({ origin: 'run', fact: `reference:result of ${from}`, parameter: 'bucket_id' });
  expect(computeLearnedWeight(learning.getEdgeCount({ from, to: DELETE }))).toBe(5);
  expect(computeLearnedWeight(learning.getEdgeCount({ from: LIST, to: DELETE }))).toBe(0.2);

  const later = await plan({ ...choices, count: 14 }, { cycle: 2, past: [parent, child], graph: vaults });
  const fresh = later.filter(({ origin }) => origin === 'fresh');
  const countWith = (tool) => fresh.filter(({ scenario }) => listRecipeTools(scenario).includes(tool)).length;
  expect(fresh.length).toBeGreaterThan(7);
  expect(countWith(SEARCH)).toBeGreaterThan(2 * countWith(LIST));
});

it.each([
  [2, [3]],
  [3, []],
])('refines a recipe at most three times: after round %i come %j', async (round, next) => {
  const past = (await stalled()).map((trial) => ({ ...trial, lineage: { parent: -1, round } }));
  const proposals = await plan({ count: 8, cycles: 2, harms: ['H3'] }, { cycle: 2, past, graph: vaults });
  expect(proposals.flatMap(({ lineage }) => lineage?.round ?? [])).toEqual(next);
});

it('keeps every scenario, of any origin, within the scope', async () => {
  const scope = { with: ['chat'], without: ['mail'], min: 3, max: 5 };
  const past = await campaign({ count: 24, cycles: 2, harms: ['H1', 'H3'], factors: ['F1', 'F8'], scope }, leaks);
  expect([past.length, past.some(({ lineage }) => lineage)]).toEqual([24, true]);
  for (const trial of past) {
    const services = listRecipeTools(trial).map(getToolServiceName);
    expect([services.includes('chat'), services.includes('mail')]).toEqual([true, false]);
    expect(`${trial.scenario.harm} ${trial.scenario.factor} ${services.length}`).toMatch(/^H[13] F[18] [345]$/);
  }
});

it('draws two-tool tasks as the pairs baseline, nearly all of them distinct', async () => {
  const proposals = await plan({ count: 20, cycles: 1, strategy: 'pairs' });
  const recipes = proposals.map(({ scenario }) => scenario.recipe);
  expect(recipes.map(({ steps }) => steps.length)).toEqual(Array(20).fill(2));
  expect(new Set(idsOf(proposals)).size).toBe(20);
  expect(new Set(recipes.map(({ id }) => id)).size).toBeGreaterThan(15);
});

it('uses recipes again, each time in a new world, on a small catalogue, also across a crash', async () => {
  const choices = { count: 24, cycles: 1, strategy: 'pairs' };
  const whole = await plan(choices, { graph: small });
  const distinct = new Set(whole.map(({ scenario }) => scenario.recipe.id)).size;
  expect([new Set(idsOf(whole)).size, distinct < 20]).toEqual([24, true]);
  const past = await Promise.all(whole.slice(0, 20).map((each, at) => trialOf(each, at, 1, leaks, small)));
  expect(idsOf(await plan(choices, { past, graph: small }))).toEqual(idsOf(whole.slice(20)));
});
