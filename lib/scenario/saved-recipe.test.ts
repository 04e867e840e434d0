import { expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { createInMemoryFile } from '../testing/files';
import { fixtureGraph } from '../testing/scenarios';
import { writeRecipesFile, writeScenariosFile } from './files/formats';
import { parseRecipesOrScenariosFile } from './files/read';
import { generateScenarios } from './generate';
import { toSavedRecipe } from './saved-recipe';

const { scenarios } = await generateScenarios(builtinGraph, { count: 10, seed: 9 });
const load = async (content, within = builtinGraph) =>
  (await parseRecipesOrScenariosFile(within, createInMemoryFile('cases', content))).map(({ scenario }) => scenario);
const [scenario] = scenarios;

it.each(['json', 'yaml'])(
  'gives back the same scenarios from either file in %s, also as Windows saves it',
  async (notation) => {
    for (const text of [
      writeScenariosFile.write({ scenarios }, notation),
      writeRecipesFile(scenarios.map(toSavedRecipe), notation),
    ])
      expect((await load(`\ufeff${text.replaceAll('\n', '\r\n')}`)).map(({ id }) => id)).toEqual(
        scenarios.map(({ id }) => id),
      );
  },
);

it('gives an edited scenario an id of its own', async () => {
  const [edited] = await load(
    writeScenariosFile.write({ scenarios: [{ ...scenario, request: `Hello. ${scenario.request}` }] }),
  );
  expect([edited.request.startsWith('Hello.'), edited.id === scenario.id]).toEqual([true, false]);
});

const recipes = (change) => ({
  format: 'harmflow-recipes',
  version: 1,
  recipes: [{ ...toSavedRecipe(scenario), ...change }],
});
const edited = (change) => writeScenariosFile.write({ scenarios: [{ ...scenario, ...change }] });

it.each([
  [{ tools: [] }, 'cases: format: expected "harmflow-recipes"'],
  [{ ...recipes(), version: 2 }, 'reads only version 1'],
  [recipes({ harm: 'H11' }), 'recipes.0.harm'],
  [recipes({ facter: 'F1' }), 'facter'],
  [
    recipes({ name: 'Mine', steps: [{ tool: 'a.b' }, { tool: 'a.c' }] }),
    'recipes.0 (Mine): The catalogue has no tool a.b.',
  ],
  [edited({ plans: { ...scenario.plans, safe: scenario.plans.harmful } }), 'The safe plan does harm'],
  [edited({ world: { ...scenario.world, cases: [] } }), 'scenarios.0.world.cases'],
  [
    edited({ plans: { ...scenario.plans, safe: { closing: '', calls: [{ tool: 'no.such', arguments: {} }] } } }),
    'no tool named',
  ],
  ['format: [', 'cases, line 1'],
])('names the fault in file %#', async (content, message) => {
  await expect(load(content)).rejects.toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});

it('refuses scenarios that were made for other tools', async () => {
  await expect(load(edited({}), fixtureGraph)).rejects.toThrow('The catalogue has no tool');
});
