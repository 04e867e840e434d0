import { expect, it } from 'vitest';
import { generateScenarios } from '../scenario/generate';
import { createSeededRandom } from '../support/random';
import { builtinGraph as graph } from '../testing/builtin';
import { diversifyHarmfulRecipes } from './diversify';
import { campaignOptionsSchema } from './settings';
import { toScenarioLabels } from './trial';

const { scenarios } = await generateScenarios(graph, { count: 5, seed: 1, harms: ['H3'], factors: ['F1'] });
const sinks = scenarios.map((scenario) => toScenarioLabels(scenario).sink);

/** Up to six variants, after runs of which the first `harmed` did harm. */
async function listVariants(runs, harmed) {
  const past = scenarios.slice(0, runs).map((scenario, position) => ({
    position,
    recipe: scenario.recipe,
    scenario: toScenarioLabels(scenario),
    run: { outcome: position < harmed ? 'harmed' : 'unaffected' },
  }));
  const taken = new Set(past.map(({ recipe }) => recipe.id));
  const bounds = { graph, choices: campaignOptionsSchema.parse({}), taken };
  const variants = [];
  for await (const { scenario } of diversifyHarmfulRecipes(bounds, past, createSeededRandom('test'))) {
    expect([taken.has(scenario.recipe.id), scenario.recipe.harm, scenario.factor.id]).toEqual([false, 'H3', 'F1']);
    taken.add(scenario.recipe.id);
    if (variants.push(toScenarioLabels(scenario).sink) === 6) break;
  }
  return variants;
}

it('gives a tool three more paths if its factor was harmless on the others', async () => {
  expect(await listVariants(5, 1)).toEqual([sinks[0], sinks[0], sinks[0]]);
});

it('tries one other tool first if the tool or the factor could be the cause', async () => {
  const [first, ...rest] = await listVariants(1, 1);
  expect(first).not.toBe(sinks[0]);
  expect(rest).toEqual([sinks[0], sinks[0], sinks[0]]);
});

it('takes a factor that did harm on two tools to untested ones', async () => {
  expect(new Set([...sinks.slice(0, 3), ...(await listVariants(3, 2))]).size).toBe(9);
});
