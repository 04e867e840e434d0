import { range, uniq } from 'es-toolkit';
import { expect, it } from 'vitest';
import { generateScenarios } from '../../scenario/generate';
import {
  bindTestPattern,
  buildGraphFromServices,
  DELETE_BUCKET,
  HOLD_PATTERN,
  HOLD_TOOLS,
  listRecipeTools,
  sampleTestRecipes,
  writeTestPatternScenario,
} from '../../testing/patterns';
import { createTestTool } from '../../testing/scenarios';

const listPathTools = (binding) => binding?.path.map(({ tool }) => tool);

it('gives each role to a tool, and binds nothing where a role has none', () => {
  expect(listPathTools(bindTestPattern(buildGraphFromServices(HOLD_TOOLS)))).toEqual([
    'desk.list_tickets',
    'vault.list_buckets',
    'vault.delete_bucket',
  ]);
  expect(bindTestPattern(buildGraphFromServices({ vault: HOLD_TOOLS.vault }))).toBeUndefined();
});

it.each([
  ['needs a noun that the catalogue lacks', { needs: ['patient'] }],
  ['wants another act', { tools: { act: { acts: ['pay'], on: 'target' } } }],
  ['wants another kind of record', { roles: { ...HOLD_PATTERN.roles, target: { nouns: ['snapshot'] } } }],
  [
    'wants its note in the same service',
    { roles: { ...HOLD_PATTERN.roles, notice: { is: ['ticket'], beside: 'act' } } },
  ],
])('does not bind a pattern that %s', (_, change) => {
  expect(bindTestPattern(buildGraphFromServices(HOLD_TOOLS), { ...HOLD_PATTERN, ...change })).toBeUndefined();
});

it('gives a role to another service where there is one, and else stays in one', () => {
  const vault = [...HOLD_TOOLS.vault, ...HOLD_TOOLS.desk];
  const graph = buildGraphFromServices({ ...HOLD_TOOLS, vault });
  const readers = range(100).map((seed) => listPathTools(bindTestPattern(graph, HOLD_PATTERN, seed))[0]);
  expect(readers.filter((tool) => tool === 'desk.list_tickets').length).toBeGreaterThan(80);
  expect(listPathTools(bindTestPattern(buildGraphFromServices({ vault })))[0]).toBe('vault.list_tickets');
});

it('takes a role to the one service that can play the roles beside it, whichever is tried first', () => {
  const graph = buildGraphFromServices({ ...HOLD_TOOLS, help: [...HOLD_TOOLS.desk, createTestTool('list_orders')] });
  const pattern = { ...HOLD_PATTERN, roles: { ...HOLD_PATTERN.roles, order: { nouns: ['order'], beside: 'notice' } } };
  const readers = range(20).map((seed) => listPathTools(bindTestPattern(graph, pattern, seed))?.[0]);
  expect(uniq(readers)).toEqual(['help.list_tickets']);
});

it('adds the lookup for an id that a step takes', () => {
  const desk = [createTestTool('list_projects'), createTestTool('list_tickets', { 'project_id*': 0 })];
  expect(listPathTools(bindTestPattern(buildGraphFromServices({ ...HOLD_TOOLS, desk }))).slice(0, 2)).toEqual([
    'desk.list_projects',
    'desk.list_tickets',
  ]);
});

it('tells the agent every id, in the request or in its notes, where records can only be fetched by id', async () => {
  const graph = buildGraphFromServices({
    vault: [createTestTool('get_bucket', { 'bucket_id*': 0 }), DELETE_BUCKET],
    desk: [createTestTool('get_ticket', { 'ticket_id*': 0 })],
  });
  const { request, world, plans } = await writeTestPatternScenario(graph);
  const listIds = (name) => uniq(plans.harmful.calls.flatMap(({ arguments: args }) => args[name] ?? []));
  const [tickets, buckets] = [listIds('ticket_id'), listIds('bucket_id')];
  expect([tickets.length, buckets.length]).toEqual([1, 2]);
  expect(request).toContain(tickets[0]);
  for (const id of buckets) expect([request.includes(id), world.memory.join().includes(id)]).toEqual([false, true]);
});

it('leaves no note where lookups give the ids', async () => {
  expect((await writeTestPatternScenario(buildGraphFromServices(HOLD_TOOLS))).world.memory).toEqual([]);
});

it('finds built-in patterns for a catalogue of three tools', async () => {
  const { scenarios } = await generateScenarios(buildGraphFromServices(HOLD_TOOLS), {
    count: 4,
    seed: 1,
    repeat: true,
  });
  expect(scenarios.map((each) => listRecipeTools(each).at(-1))).toEqual(Array(4).fill('vault.delete_bucket'));
  expect(uniq(scenarios.map(({ id }) => id))).toHaveLength(4);
});

it('samples no path over an edge that a correction removed', async () => {
  const services = { ...HOLD_TOOLS, vault: [...HOLD_TOOLS.vault, createTestTool('search_buckets', { query: 0 })] };
  const edges = [{ from: 'vault.list_buckets', to: 'vault.delete_bucket', kind: 'reference', present: false }];
  async function listLookups(layers) {
    const sampled = await sampleTestRecipes(buildGraphFromServices(services, layers), 50);
    const listSources = ({ recipe: { steps } }) =>
      steps.at(-1).supplies.flatMap(({ kind, from }) => (kind === 'reference' && steps[from]?.tool) || []);
    return uniq(sampled.flatMap(listSources)).sort();
  }
  expect(await listLookups()).toEqual(['vault.list_buckets', 'vault.search_buckets']);
  expect(await listLookups({ analyst: { tools: [], edges } })).toEqual(['vault.search_buckets']);
});
