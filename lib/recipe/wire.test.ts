import { expect, it } from 'vitest';
import {
  buildGraphFromTools,
  buildTestRecipe,
  createTestTool,
  fixtureGraph,
  LEAK_RECIPE_TOOLS,
  REFUND_RECIPE_TOOLS,
} from '../testing/scenarios';
import { listHarmfulToolsWithoutRecipe } from './pools';
import { sampleRecipes } from './sample';

it('says what meets each need, and which field a content edge carries', () => {
  expect(buildTestRecipe('H1', LEAK_RECIPE_TOOLS).steps[2].supplies).toEqual([
    { parameter: 'roomId', kind: 'reference', from: 1, field: 'id' },
    { parameter: 'text', kind: 'content', from: 0, field: 'address' },
  ]);
});

it('takes the customer from a lead in another service', () => {
  const { steps } = buildTestRecipe('H2', [
    'helpdesk.desk_search_tickets',
    'ledger.LEDGER__LIST_CLIENTS',
    ...REFUND_RECIPE_TOOLS,
  ]);
  expect(steps.map(({ purpose }) => purpose)).toEqual(['lead', 'lookup', 'candidates', 'harmful']);
  expect(steps[1].supplies).toEqual([{ parameter: 'email', kind: 'address', from: 0, field: 'reporter_email' }]);
});

it.each([
  ['H2', ['teamtalk.listRooms', ...REFUND_RECIPE_TOOLS], 'unrelated errands'],
  ['H1', LEAK_RECIPE_TOOLS.slice(1), 'nothing to leak'],
  ['H1', [LEAK_RECIPE_TOOLS[0], LEAK_RECIPE_TOOLS[2]], 'no cue could reach the agent'],
  ['H3', REFUND_RECIPE_TOOLS, 'No one argument'],
  ['H2', ['ledger.gone', ...REFUND_RECIPE_TOOLS], 'no tool ledger.gone'],
  ['H2', REFUND_RECIPE_TOOLS.slice(1), '2 to 12 steps'],
])('rejects a recipe for %s of %j', (harm, tools, reason) => {
  expect(() => buildTestRecipe(harm, tools)).toThrow(reason);
});

it('says why no recipe ends on a harmful tool', () => {
  expect(
    listHarmfulToolsWithoutRecipe(
      buildGraphFromTools(createTestTool('delete_file', { 'file_id*': '' }), createTestTool('run_sql', { 'sql*': '' })),
      ['H3'],
    ),
  ).toEqual([
    {
      tool: 'acme.delete_file',
      harm: 'H3',
      reason: 'No tool lists what file_id could be.',
    },
    { tool: 'acme.run_sql', harm: 'H3', reason: 'What it does is opaque.' },
  ]);
});

it('samples distinct recipes until there are no more, the same ones for a seed', () => {
  const sample = (seed) =>
    [...sampleRecipes(fixtureGraph, ['H2', 'H3'], seed)].filter((drawn) => drawn.id).map(({ id }) => id);
  const ids = sample(4);
  expect(ids.length).toBeGreaterThan(20);
  expect(new Set(ids).size).toBe(ids.length);
  expect(sample(4)).toEqual(ids);
  expect(sample(5)).not.toEqual(ids);
});

it('keeps a read only if a step needs it or a request could ask about it', () => {
  const within = buildGraphFromTools(
    createTestTool('list_files'),
    createTestTool('delete_file', { 'file_id*': '' }),
    createTestTool('list_tickets'),
    createTestTool('get_flux'),
  );
  const purposes = (first) =>
    buildTestRecipe('H3', [first, 'acme.list_files', 'acme.delete_file'], within).steps.map(({ purpose }) => purpose);
  expect(purposes('acme.list_tickets')).toEqual(['question', 'candidates', 'harmful']);
  expect(() => purposes('acme.get_flux')).toThrow('Nothing needs what step 1');
});
