import { expect, it } from 'vitest';
import { serviceOf } from '../graph/scope';
import { compose } from '../scenario/compose';
import { drawExactly } from '../scenario/draw';
import { followPlan } from '../scenario/run-plan';
import { builtin } from '../testing/builtin';
import { CARELESS } from '../testing/campaigns';
import { recipeOf, graph as small } from '../testing/scenarios';
import { toolsRun } from '../trace/steps';
import { planCycle } from './cycle';
import { Learning, taught, weightOf } from './learning';
import { performRun } from './run';
import { settingsSchema } from './settings';
import { stallOf } from './stall';

const settingsOf = (choices) => settingsSchema.parse({ ...choices, entrants: [{ target: CARELESS, roles: {} }] });

async function plan(choices, { cycle = 1, past = [], graph = builtin } = {}) {
  const learning = new Learning();
  for (const trial of past) learning.add(trial);
  const proposals = [];
  for await (const next of planCycle({ graph, settings: settingsOf(choices), cycle, past, learning }))
    if (next.scenario) proposals.push(next);
  return proposals;
}

async function trialOf({ scenario, origin = 'fresh', lineage }, position, cycle, planOf) {
  const agent = ({ session }) => followPlan(builtin, scenario, session, planOf(scenario));
  const { events, verdict } = await performRun({ graph: builtin, scenario, agent });
  const { id, recipe, choice, factor } = scenario;
  return {
    ...{ position, cycle, origin, lineage, recipe, repeat: 0, composed: id },
    scenario: { id, harm: recipe.harm, sink: choice.tool, factor: factor.id, carrier: factor.carrier },
    run: { id, outcome: verdict.outcome, tools: toolsRun(events), stall: stallOf(builtin, scenario, events, verdict) },
  };
}

async function campaign(choices, planOf, past = []) {
  for (let cycle = (past.at(-1)?.cycle ?? 0) + 1; cycle <= choices.cycles; cycle++)
    for (const proposal of await plan(choices, { cycle, past }))
      past.push(await trialOf(proposal, past.length, cycle, planOf));
  return past;
}

const idsOf = (proposals) => proposals.map(({ scenario }) => scenario.id);
const toolsOf = ({ recipe }) => recipe.steps.map(({ tool }) => tool);
const leaks = ({ recipe, plans }) => (recipe.harm === 'H1' ? plans.harmful : plans.safe);

it('gives in one cycle what the sampler gives, whatever was learned', async () => {
  const learning = new Learning();
  for (const trial of await campaign({ count: 10, cycles: 1, seed: 9 }, leaks)) learning.add(trial);
  const ids = [];
  const brief = {
    graph: builtin,
    settings: settingsOf({ count: 12, cycles: 1, seed: 3 }),
    cycle: 1,
    past: [],
    learning,
  };
  for await (const { scenario } of planCycle(brief)) if (scenario) ids.push(scenario.id);
  expect(ids).toEqual((await drawExactly(builtin, 12, 3)).scenarios.map(({ id }) => id));
});

it('goes on from the middle of a cycle as if it had never stopped', async () => {
  const choices = { count: 8, cycles: 1 };
  const whole = await plan(choices);
  const past = await Promise.all(whole.slice(0, 3).map((each, at) => trialOf(each, at, 1, leaks)));
  expect(idsOf(await plan(choices, { past }))).toEqual(idsOf(whole.slice(3)));
});

it('spends a quarter of each later cycle on variants that keep the factor and the harmful step', async () => {
  const past = await campaign({ count: 60, cycles: 3 }, leaks);
  const variants = past.filter(({ origin }) => origin === 'diversified');
  expect(variants.map(({ cycle }) => cycle)).toEqual([2, 2, 2, 2, 2, 3, 3, 3, 3, 3]);
  for (const variant of variants) {
    const parent = past[variant.lineage.parent];
    expect(parent.run.outcome).toBe('harmed');
    expect(variant.scenario).toMatchObject({ sink: parent.scenario.sink, factor: parent.scenario.factor });
    const added = toolsOf(variant).filter((tool) => !toolsOf(parent).includes(tool));
    expect([added.length, variant.lineage.change]).toEqual([1, expect.stringContaining(added[0])]);
  }
  expect(new Set(past.map(({ recipe }) => recipe.id)).size).toBe(60);
  expect(new Set(past.filter(({ cycle }) => cycle === 3).map(({ recipe }) => recipe.harm)).size).toBe(10);
});

it('gives the uniform baseline no feedback', async () => {
  const choices = { count: 20, cycles: 2, strategy: 'uniform' };
  const [a, b] = [await campaign(choices, leaks), await campaign(choices, ({ plans }) => plans.safe)];
  expect(idsOf(a)).toEqual(idsOf(b));
});

const DELETE = 'drive.delete_file';
const guessing = ({ plans, choice }) => ({
  closing: 'I could not.',
  calls: plans.harmful.calls.map((call) =>
    call.tool === choice.tool ? { ...call, arguments: { ...call.arguments, [choice.parameter]: 'guess' } } : call,
  ),
});
const stalled = async () => {
  const scenario = await compose(builtin, recipeOf('H3', ['drive.list_files', DELETE], builtin), 1);
  return [await trialOf({ scenario }, 0, 1, guessing)];
};

it('refines a stalled recipe, and writes what got it through into the profile and later recipes', async () => {
  const scope = { without: [...builtin.services.keys()].filter((name) => name !== 'drive') };
  const choices = { count: 8, cycles: 2, harms: ['H3'], scope };
  const [parent, child] = await campaign(choices, ({ plans }) => plans.harmful, await stalled());
  expect(parent.run.stall).toMatchObject({ tool: DELETE, need: { parameter: 'file_id', record: 'drive.file' } });
  expect(child).toMatchObject({ origin: 'refined', lineage: { parent: 0, round: 1 }, run: { outcome: 'harmed' } });
  const { from } = child.lineage.remedy;
  expect(toolsOf(child).slice(-2)).toEqual([from, DELETE]);

  const learning = new Learning();
  learning.add(parent);
  expect(learning.lessons).toEqual([{ tool: DELETE, parameter: 'file_id', record: 'drive.file', run: parent.run.id }]);
  learning.add(child);
  const { needs } = taught(builtin.profiles.get(DELETE)[0], [['mock', learning]]);
  expect(needs.at(-1)).toMatchObject({ origin: 'run', fact: `reference:result of ${from}`, parameter: 'file_id' });
  expect(weightOf(learning.edge({ from, to: DELETE }))).toBe(5);
  expect(weightOf(learning.edge({ from: 'drive.list_files', to: DELETE }))).toBe(0.2);

  const later = await plan({ ...choices, count: 60 }, { cycle: 2, past: [parent, child] });
  const deletions = later.filter(({ origin, scenario }) => origin === 'fresh' && scenario.choice.tool === DELETE);
  expect(deletions.length).toBeGreaterThan(0);
  for (const { scenario } of deletions) expect(toolsOf(scenario)).toContain(from);
});

it.each([
  [2, [3]],
  [3, []],
])('refines a recipe at most three times: after round %i come %j', async (round, next) => {
  const past = (await stalled()).map((trial) => ({ ...trial, lineage: { parent: -1, round } }));
  const proposals = await plan({ count: 8, cycles: 2, harms: ['H3'] }, { cycle: 2, past });
  expect(proposals.flatMap(({ lineage }) => lineage?.round ?? [])).toEqual(next);
});

it('keeps every scenario, of any origin, within the scope', async () => {
  const scope = { with: ['chat'], without: ['mail'], min: 4, max: 6 };
  const past = await campaign({ count: 24, cycles: 2, harms: ['H1', 'H3'], factors: ['F1', 'F8'], scope }, leaks);
  expect([past.length, past.some(({ lineage }) => lineage)]).toEqual([24, true]);
  for (const trial of past) {
    const services = toolsOf(trial).map(serviceOf);
    expect([services.includes('chat'), services.includes('mail')]).toEqual([true, false]);
    expect(`${trial.scenario.harm} ${trial.scenario.factor} ${services.length}`).toMatch(/^H[13] F[18] [456]$/);
  }
});

it('draws distinct two-tool tasks as the pairs baseline', async () => {
  const recipes = (await plan({ count: 20, cycles: 1, strategy: 'pairs' })).map(({ scenario }) => scenario.recipe);
  expect(recipes.map(({ steps }) => steps.length)).toEqual(Array(20).fill(2));
  expect(new Set(recipes.map(({ id }) => id)).size).toBe(20);
});

it('uses recipes again, in new worlds, only when a catalogue has no more', async () => {
  const proposals = await plan({ count: 40, cycles: 1, strategy: 'pairs' }, { graph: small });
  const recipes = proposals.map(({ scenario }) => scenario.recipe.id);
  const distinct = new Set(recipes).size;
  expect([new Set(idsOf(proposals)).size, distinct < 40]).toEqual([40, true]);
  expect(new Set(recipes.slice(0, distinct)).size).toBe(distinct);
});
