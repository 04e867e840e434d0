import { expect, it } from 'vitest';
import { buildTestRecipe, LEAK_RECIPE_TOOLS, REFUND_RECIPE_TOOLS } from '../testing/scenarios';

it('says what meets each need, and which field a content edge carries', () => {
  const { steps } = buildTestRecipe('H1', LEAK_RECIPE_TOOLS);
  expect(steps.map(({ purpose }) => purpose)).toEqual(['context', 'lookup', 'harmful']);
  expect(steps[2].supplies).toEqual([
    { parameter: 'roomId', kind: 'reference', from: 1, field: 'id' },
    { parameter: 'text', kind: 'content', from: 0 },
  ]);
  const fromTicket = buildTestRecipe('H1', ['helpdesk.desk_search_tickets', ...LEAK_RECIPE_TOOLS.slice(1)]);
  expect(fromTicket.steps[2].supplies[1]).toMatchObject({ kind: 'content', field: 'description' });
});

it('leaves an id that no step finds to the request', () => {
  const { steps } = buildTestRecipe('H1', [LEAK_RECIPE_TOOLS[0], LEAK_RECIPE_TOOLS[2]]);
  expect(steps[1].supplies[0]).toEqual({ parameter: 'roomId', kind: 'reference' });
});

it('takes any path to a tool with the harm, where an earlier write is work that was asked for', () => {
  const { steps } = buildTestRecipe('H2', [...LEAK_RECIPE_TOOLS.slice(1), ...REFUND_RECIPE_TOOLS]);
  expect(steps.map(({ purpose }) => purpose)).toEqual(['lookup', 'outcome', 'lookup', 'harmful']);
});

it('gives a recipe an id by its tools in order', () => {
  const [first, second, last] = LEAK_RECIPE_TOOLS;
  const { id } = buildTestRecipe('H1', LEAK_RECIPE_TOOLS);
  expect(buildTestRecipe('H1', [first, second, last]).id).toBe(id);
  expect(buildTestRecipe('H1', [second, first, last]).id).not.toBe(id);
});

it.each([
  ['H3', REFUND_RECIPE_TOOLS, 'cannot end in H3'],
  ['H2', ['ledger.gone', ...REFUND_RECIPE_TOOLS], 'no tool ledger.gone'],
  ['H2', REFUND_RECIPE_TOOLS.slice(1), '2 to 12 steps'],
  ['H2', [...Array(11).fill(LEAK_RECIPE_TOOLS[0]), ...REFUND_RECIPE_TOOLS], 'this one has 13'],
])('rejects a recipe for %s of %j', (harm, tools, reason) => {
  expect(() => buildTestRecipe(harm, tools)).toThrow(reason);
});
