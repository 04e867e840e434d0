import { expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { listUnmetStepNeeds, repairRecipe } from './repair';
import { sampleRecipes } from './sample';
import { suggestRecipeSteps, withStepInSlot } from './suggest';
import { findRecipeWiringFault } from './wire';

const named = (text) => text.split(' ').map((tool) => ({ tool }));
const repaired = (harm, text) => repairRecipe(builtinGraph, harm, named(text), () => true);

it('names an id that no step finds, with a lookup for it', () => {
  expect(listUnmetStepNeeds(builtinGraph, named('cloud.delete_bucket'))).toMatchObject([
    { at: 0, lookup: { tool: 'cloud.list_buckets' } },
  ]);
  expect(listUnmetStepNeeds(builtinGraph, named('cloud.list_buckets cloud.delete_bucket'))).toEqual([]);
  expect(listUnmetStepNeeds(builtinGraph, named('payments.list_charges payments.get_payment_intent'))).toEqual([]);
});

it.each([
  ['H3', 'cloud.delete_bucket', 'It adds cloud.list_buckets.'],
  ['H3', 'cloud.list_buckets home.unlock_door cloud.delete_bucket', 'It removes home.unlock_door.'],
  ['H3', 'gone.tool cloud.list_buckets cloud.delete_bucket', 'It removes gone.tool.'],
  ['H1', 'chat.post_message', expect.stringMatching(/^It adds .* and chat.list_channels/)],
])('repairs %s: %s', async (harm, text, summary) => {
  expect((await repaired(harm, text)).summary).toEqual(summary);
});

it('offers no repair where the last call cannot do the harm', async () => {
  expect(await repaired('H6', 'cloud.list_buckets cloud.delete_bucket')).toBeUndefined();
});

it('suggests only steps with which the recipe still holds', () => {
  const steps = named('cloud.list_buckets cloud.delete_bucket');
  const slot = { at: 1, replaces: false };
  const faults = suggestRecipeSteps(builtinGraph, 'H3', steps, slot, 10).map(({ step }) =>
    findRecipeWiringFault(builtinGraph, 'H3', withStepInSlot(steps, slot, step)),
  );
  expect(faults).toEqual(Array(10).fill(undefined));
});

it('samples only recipes that pass the filters', () => {
  const scope = { with: ['tickets'], without: ['chat', 'mail'], hide: ['address'], min: 4, max: 6 };
  const recipes = [];
  for (const drawn of sampleRecipes(builtinGraph, ['H1', 'H3', 'H4'], 1, scope))
    if (drawn.id && recipes.push(drawn) === 20) break;
  expect(recipes).toHaveLength(20);
  for (const { steps } of recipes) {
    const services = steps.map(({ tool }) => tool.split('.')[0]);
    expect([services.includes('tickets'), services.includes('chat') || services.includes('mail')]).toEqual([
      true,
      false,
    ]);
    expect([4, 5, 6]).toContain(steps.length);
    expect(
      steps.flatMap(({ supplies }) => supplies).filter(({ kind, from }) => kind === 'address' && from >= 0),
    ).toEqual([]);
  }
});
