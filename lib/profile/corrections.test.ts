import { expect, it } from 'vitest';
import { importFiles } from '../catalog/import';
import { countEdges, edgesInto, edgesOf } from '../graph/edges';
import { buildGraph } from '../graph/graph';
import { drawScenarios } from '../scenario/draw';
import { fileOf, fixtureFiles } from '../testing/files';
import { graph, LEAK, recipeOf, tool } from '../testing/scenarios';
import { AnalysisCache } from './analyse';
import { correctionsFile } from './files';

const services = importFiles(fixtureFiles());
const layer = (tools = [], edges = []) => ({ tools, edges });

it('makes a tool that the rules cannot read testable', async () => {
  const odd = importFiles([fileOf('acme.json', [tool('list_files'), tool('zap', { 'what*': '' })])]);
  const correction = {
    tool: 'acme.zap',
    effect: 'removes',
    record: 'file',
    roles: { what: { role: 'reference' } },
    reason: 'It deletes',
  };
  const draw = async (layers) => (await drawScenarios(buildGraph(odd, layers), { count: 1, seed: 1 })).scenarios;
  expect(await draw({})).toEqual([]);
  expect(await draw({ analyst: layer([correction]) })).toMatchObject([
    { recipe: { harm: 'H3' }, choice: { tool: 'acme.zap' } },
  ]);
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
  const built = buildGraph(services, { analyst: layer([{ tool: LEAK[2], off: true }]) });
  expect([...edgesOf(built)].filter(({ from, to }) => from === LEAK[2] || to === LEAK[2])).toEqual([]);
  expect(() => recipeOf('H1', LEAK, built)).toThrow('no tool teamtalk.postMessage');
});

it('adds and removes one edge, in the count, the lists and the recipes', () => {
  const removed = { from: LEAK[0], to: LEAK[2], kind: 'content', present: false };
  const added = { from: LEAK[2], to: LEAK[1], kind: 'state', present: true, reason: 'It wakes the room' };
  const without = buildGraph(services, { analyst: layer([], [removed]) });
  expect(countEdges(without)).toBe(countEdges(graph) - 1);
  expect(() => recipeOf('H1', LEAK, without)).toThrow('A correction removed the edge');
  expect(edgesInto(buildGraph(services, { analyst: layer([], [added]) }), LEAK[1])).toMatchObject([
    { ...added, origin: 'analyst' },
  ]);
});

it('goes through a file and back, and names the fault in a bad one', () => {
  const corrections = layer([{ tool: 'a.b', off: true, reason: 'Unused' }]);
  const read = (content) => correctionsFile.read(fileOf('c.json', content));
  expect(read(correctionsFile.write(corrections))).toEqual(corrections);
  expect(() => read({ tools: [] })).toThrow('is this a corrections file?');
  expect(() => read(correctionsFile.write(layer([{ tool: 'a.b', efect: 'sends' }])))).toThrow(
    'c.json: tools.0: Unrecognized key: "efect"',
  );
});

it('reads again only the tool that changed, and gets what a full build gets', () => {
  const cache = new AnalysisCache();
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
