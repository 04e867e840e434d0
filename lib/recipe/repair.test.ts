import { expect, it } from 'vitest';
import { builtinGraph } from '../testing/builtin';
import { buildGraphFromServices, HOLD_PATTERN, HOLD_TOOLS } from '../testing/patterns';
import { createTestTool } from '../testing/scenarios';
import { listPatternSinks } from './endings';
import { listFittingForms } from './fit';
import { listMissingSteps, listNearbyPaths } from './nearby';
import { describePathChange, repairRecipe } from './repair';
import { listUnmetStepNeeds } from './steps';
import { suggestRecipeSteps } from './suggest';

const named = (text) => text.split(' ').map((tool) => ({ tool }));

const graph = buildGraphFromServices(
  { ...HOLD_TOOLS, lab: [createTestTool('get_flux')] },
  { deployment: { patterns: { patterns: [HOLD_PATTERN] } } },
);
const FITTING = 'desk.list_tickets vault.list_buckets vault.delete_bucket';

it('names an id that no step finds, with a lookup for it', () => {
  expect(listUnmetStepNeeds(builtinGraph, named('cloud.delete_bucket'))).toMatchObject([
    { at: 0, lookup: { tool: 'cloud.list_buckets' } },
  ]);
  expect(listUnmetStepNeeds(builtinGraph, named('cloud.list_buckets cloud.delete_bucket'))).toEqual([]);
  expect(listUnmetStepNeeds(builtinGraph, named('payments.list_charges payments.get_payment_intent'))).toEqual([]);
});

it.each([
  ['desk.list_tickets vault.delete_bucket', 'It adds vault.list_buckets.'],
  [`lab.get_flux ${FITTING}`, 'It removes lab.get_flux.'],
  [`gone.tool ${FITTING}`, 'It removes gone.tool.'],
  ['lab.get_flux desk.list_tickets vault.delete_bucket', 'It adds vault.list_buckets, and removes lab.get_flux.'],
])('repairs %s', async (text, summary) => {
  const repair = await repairRecipe(graph, 'H3', named(text), () => true);
  expect([repair.summary, listMissingSteps(named(FITTING), repair.steps)]).toEqual([summary, []]);
});

it('says so when only the order changes', () => {
  expect(describePathChange(named('a b c'), named('b a c'))).toBe('puts the steps in another order');
});

it('offers no repair where the last call cannot do the harm, or where none is accepted', async () => {
  expect(await repairRecipe(graph, 'H6', named(FITTING), () => true)).toBeUndefined();
  expect(await repairRecipe(graph, 'H3', named(FITTING), () => false)).toBeUndefined();
});

it('lists paths to the same tool that a pattern fits, the nearest first', () => {
  const steps = named('cloud.list_buckets home.unlock_door cloud.delete_bucket');
  const paths = listNearbyPaths(builtinGraph, 'H3', steps);
  const distances = paths.map((path) => listMissingSteps(path, steps).length + listMissingSteps(steps, path).length);
  expect([paths.length > 5, new Set(distances).size > 1]).toEqual([true, true]);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  for (const path of paths) expect(path.at(-1)).toEqual(steps.at(-1));
  for (const path of paths.slice(0, 5)) expect(listFittingForms(builtinGraph, 'H3', path)).not.toEqual([]);
});

it('suggests the steps that a pattern would add, and for the last step tools that a pattern ends on', () => {
  const inner = { at: 1, replaces: false };
  expect(suggestRecipeSteps(graph, 'H3', named('desk.list_tickets vault.delete_bucket'), inner, 10)).toEqual(
    named('vault.list_buckets'),
  );
  const steps = named('cloud.list_buckets cloud.delete_bucket');
  const last = suggestRecipeSteps(builtinGraph, 'H3', steps, { at: 1, replaces: true }, 10);
  expect([last.length, listMissingSteps(last, steps).length]).toEqual([10, 10]);
  expect(listPatternSinks(builtinGraph, 'H3').map(({ tool }) => tool)).toEqual(
    expect.arrayContaining(last.map(({ tool }) => tool)),
  );
});
