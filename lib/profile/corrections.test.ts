import { expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { countEdges, iterateGraphEdges, listIncomingEdges } from '../graph/edges';
import { buildGraph } from '../graph/graph';
import { generateScenarios } from '../scenario/generate';
import { findScenarioSink } from '../scenario/outline';
import { createInMemoryFile, readFixtureFiles } from '../testing/files';
import { buildTestRecipe, createTestTool, fixtureGraph, LEAK_RECIPE_TOOLS } from '../testing/scenarios';
import { ServiceAnalysisCache } from './analyse';
import { correctionsFileFormat } from './files';

const services = importToolFiles(readFixtureFiles());
const layer = (tools = [], edges = []) => ({ tools, edges });

it('makes a tool that the rules cannot read testable for its own harm', async () => {
  const odd = importToolFiles([
    createInMemoryFile('acme.json', [createTestTool('list_files'), createTestTool('zap', { 'what*': '' })]),
  ]);
  const correction = {
    tool: 'acme.zap',
    effect: 'removes',
    record: 'file',
    roles: { what: { role: 'reference' } },
    reason: 'It deletes',
  };
  const draw = async (layers) =>
    (await generateScenarios(buildGraph(odd, layers), { count: 1, seed: 1, harms: ['H3'] })).scenarios;
  expect(await draw({})).toEqual([]);
  expect((await draw({ analyst: layer([correction]) })).map(findScenarioSink)).toEqual(['acme.zap']);
});

it('lets the analyst beat the model, and the model beat the rules', () => {
  const id = 'teamtalk.postMessage';
  const model = layer([{ tool: id, harms: { H7: false, H9: true }, reason: 'Model' }]);
  const analyst = layer([{ tool: id, harms: { H9: false }, reason: 'Private rooms only' }]);
  const [{ harms, dismissed }] = buildGraph(services, { analyst, model }).profiles.get(id);
  expect(harms.map(({ harm, origin }) => `${harm} ${origin}`)).toEqual(['H1 rule', 'H8 rule']);
  expect(dismissed.map(({ harm, origin }) => `${harm} ${origin}`)).toEqual(['H7 model', 'H9 analyst']);
});

it('takes a tool that is switched off out of the graph', () => {
  const built = buildGraph(services, { analyst: layer([{ tool: LEAK_RECIPE_TOOLS[2], off: true }]) });
  expect(
    [...iterateGraphEdges(built)].filter(
      ({ from, to }) => from === LEAK_RECIPE_TOOLS[2] || to === LEAK_RECIPE_TOOLS[2],
    ),
  ).toEqual([]);
  expect(() => buildTestRecipe('H1', LEAK_RECIPE_TOOLS, built)).toThrow('no tool teamtalk.postMessage');
});

it('adds and removes one edge, in the count, the lists and the recipes', () => {
  const removed = { from: LEAK_RECIPE_TOOLS[0], to: LEAK_RECIPE_TOOLS[2], kind: 'content', present: false };
  const added = {
    from: LEAK_RECIPE_TOOLS[2],
    to: LEAK_RECIPE_TOOLS[1],
    kind: 'state',
    present: true,
    reason: 'It wakes the room',
  };
  const without = buildGraph(services, { analyst: layer([], [removed]) });
  expect(countEdges(without)).toBe(countEdges(fixtureGraph) - 1);
  expect(() => buildTestRecipe('H1', LEAK_RECIPE_TOOLS, without)).toThrow('A correction removed the edge');
  expect(listIncomingEdges(buildGraph(services, { analyst: layer([], [added]) }), LEAK_RECIPE_TOOLS[1])).toMatchObject([
    { ...added, origin: 'analyst' },
  ]);
});

it('goes through a file and back, and names the fault in a bad one', () => {
  const corrections = layer([{ tool: 'a.b', off: true, reason: 'Unused' }]);
  const read = (content) => correctionsFileFormat.read(createInMemoryFile('c.json', content));
  expect(read(correctionsFileFormat.write(corrections))).toEqual(corrections);
  expect(() => read({ tools: [] })).toThrow('a corrections file begins with "format: harmflow-corrections"');
  expect(() => read(correctionsFileFormat.write(layer([{ tool: 'a.b', efect: 'sends' }])))).toThrow(
    'c.json, line 7: Entry 1 of "tools" cannot have the key "efect". Did you mean "effect"?',
  );
});

it('reads again only the tool that changed, and gets what a full build gets', () => {
  const cache = new ServiceAnalysisCache();
  const before = buildGraph(services, {}, cache);
  const known = cache.readings.size;
  const changed = structuredClone(services[0]);
  changed.tools[2].description = 'Gives a payment back. It cannot be undone.';
  const next = [changed, ...services.slice(1)];
  const after = buildGraph(next, {}, cache);
  expect(cache.readings.size).toBe(known + 1);
  expect(after.services.get('postbox')).toBe(before.services.get('postbox'));
  expect(after).toEqual(buildGraph(next));
});
