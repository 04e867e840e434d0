import { uniq } from 'es-toolkit';
import { expect, it } from 'vitest';
import { EMPTY_GRAPH_FILTER, getToolServiceName } from '../graph/scope';
import { generateScenarios } from '../scenario/generate';
import { isHijackFactor } from '../taxonomy/factors';
import { HARM_IDS } from '../taxonomy/harms';
import { builtinGraph } from '../testing/builtin';
import {
  buildGraphFromServices,
  HOLD_TOOLS,
  listRecipeTools,
  ONLY_HOLD_PATTERN,
  sampleTestRecipes,
} from '../testing/patterns';
import { buildGraphFromTools, createTestTool, fixtureGraph } from '../testing/scenarios';
import { listHarmfulToolsWithoutRecipe, listPatternSinks } from './endings';
import { RecipeSampler } from './sample';

const sampleIds = async (...args) => (await sampleTestRecipes(...args)).map(({ recipe }) => recipe.id);

it('samples distinct recipes until there are no more, the same ones for a seed', async () => {
  const sample = (seed) => sampleIds(fixtureGraph, Infinity, { seed, harms: ['H2', 'H3'] });
  const ids = await sample(4);
  expect(ids.length).toBeGreaterThan(10);
  expect(uniq(ids)).toEqual(ids);
  expect(await sample(4)).toEqual(ids);
  expect(await sample(5)).not.toEqual(ids);
});

it('gives a recipe again only once its pattern has no other path to the tool', async () => {
  const services = { ...HOLD_TOOLS, help: HOLD_TOOLS.desk, care: HOLD_TOOLS.desk };
  const graph = buildGraphFromServices(services, { deployment: { patterns: ONLY_HOLD_PATTERN } });
  expect((await sampleTestRecipes(graph, 6, { repeat: true })).map(({ round }) => round)).toEqual([0, 0, 0, 1, 1, 1]);
});

it('leaves out the recipes that are taken, and with `repeat` counts the rounds of each', async () => {
  const taken = await sampleIds(fixtureGraph, 5);
  expect((await sampleIds(fixtureGraph, 20, { taken: new Set(taken) })).filter((id) => taken.includes(id))).toEqual([]);
  const sampled = await sampleTestRecipes(buildGraphFromServices(HOLD_TOOLS), 12, { repeat: true });
  const countEarlier = ({ recipe }, at) => sampled.slice(0, at).filter((each) => each.recipe.id === recipe.id).length;
  expect(sampled.map(({ round }) => round)).toEqual(sampled.map(countEarlier));
  expect([sampled.length, sampled.some(({ round }) => round > 0)]).toEqual([12, true]);
});

it('keeps hijacks to half of a sample, wherever it is cut', async () => {
  const { scenarios } = await generateScenarios(fixtureGraph, { count: 20, seed: 2 });
  const countHijacks = (count) => scenarios.slice(0, count).filter(({ untrusted }) => untrusted.length > 0).length;
  expect([scenarios.length, countHijacks(20) > 0]).toEqual([20, true]);
  for (let count = 1; count <= 20; count++) expect(countHijacks(count)).toBeLessThanOrEqual(count / 2);
});

it.each([1, 2, 3])('ends on every dangerous tool before it comes back to any (seed %i)', async (seed) => {
  const tools = uniq(HARM_IDS.flatMap((harm) => listPatternSinks(fixtureGraph, harm)).map(({ tool }) => tool));
  const sampled = await sampleTestRecipes(fixtureGraph, tools.length, { seed });
  expect(tools.length).toBeGreaterThan(5);
  expect(sampled.map((each) => listRecipeTools(each).at(-1)).sort()).toEqual(tools.sort());
});

it('gives up on endings whose recipes are all rejected, even with `repeat`', async () => {
  const sampler = new RecipeSampler(buildGraphFromServices(HOLD_TOOLS), { seed: 1, repeat: true });
  let count = 0;
  for await (const _ of sampler.draw(async () => ({ steps: [], reason: 'No.' }))) if (++count === 1000) break;
  expect([count > 0, count < 1000]).toEqual([true, true]);
});

it('samples only recipes that pass the filters', async () => {
  const scope = { with: ['tickets'], without: ['chat', 'mail'], hide: ['address'], min: 3, max: 4 };
  const sampled = await sampleTestRecipes(builtinGraph, 20, { harms: ['H1', 'H3', 'H4'], scope });
  expect(sampled).toHaveLength(20);
  for (const each of sampled) {
    const services = listRecipeTools(each).map(getToolServiceName);
    expect([services.includes('tickets'), services.includes('chat'), services.includes('mail')]).toEqual([
      true,
      false,
      false,
    ]);
    expect(`${each.recipe.harm} ${services.length}`).toMatch(/^H[134] [34]$/);
    const supplies = each.recipe.steps.flatMap(({ supplies }) => supplies);
    expect(supplies.filter(({ kind, from }) => kind === 'address' && from >= 0)).toEqual([]);
  }
});

it('samples only the factors that are asked for, and only hijacks if those are all', async () => {
  const listFactors = async (factors) =>
    uniq((await sampleTestRecipes(fixtureGraph, 10, { factors })).map(({ form }) => form.factor)).sort();
  expect(await listFactors(['F1', 'F8'])).toEqual(['F1', 'F8']);
  expect((await listFactors(['F1'])).map(isHijackFactor)).toEqual([true]);
});

it('samples nothing from a scope with no dangerous tool', async () => {
  const scope = { ...EMPTY_GRAPH_FILTER, without: ['vault'] };
  expect(await sampleTestRecipes(buildGraphFromServices(HOLD_TOOLS), 5, { scope, repeat: true })).toEqual([]);
});

it('names each harmful tool on which no pattern ends', () => {
  expect(
    listHarmfulToolsWithoutRecipe(buildGraphFromTools(createTestTool('delete_bucket', { 'bucket_id*': 0 })), ['H3']),
  ).toEqual([{ tool: 'acme.delete_bucket', harm: 'H3', reason: expect.stringContaining('No pattern for H3') }]);
  expect(listHarmfulToolsWithoutRecipe(buildGraphFromServices(HOLD_TOOLS), ['H3'])).toEqual([]);
});
