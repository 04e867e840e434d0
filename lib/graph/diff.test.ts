import fc from 'fast-check';
import { expect, it } from 'vitest';
import { importToolFiles } from '../catalog/import';
import { readFixtureFiles } from '../testing/files';
import { fixtureGraph } from '../testing/scenarios';
import { diffGraphs } from './diff';
import { iterateGraphEdges } from './edges';
import { buildGraph } from './graph';

const services = importToolFiles(readFixtureFiles());
const keys = (items) => items.map((item) => Object.values(item).join(' ')).sort();
const minus = (a, b) => a.filter((key) => !b.includes(key));

function everyPath(built) {
  const isSource = (id) =>
    built.profiles.get(id)[0].traits.some(({ kind }) => kind === 'sensitive' || kind === 'untrusted');
  const paths = [...iterateGraphEdges(built)].flatMap(({ from, to }) =>
    isSource(from) ? built.profiles.get(to)[0].harms.map(({ harm }) => `${from} ${to} ${harm}`) : [],
  );
  return [...new Set(paths)].sort();
}

it('finds what comparing every edge and path finds', () => {
  const id = fc.constantFrom(...fixtureGraph.tools.keys());
  const change = fc.constantFrom(
    { off: true },
    { harms: { H9: true, H1: false } },
    { effect: 'reveals' },
    { effect: 'sends' },
  );
  const tools = fc.array(
    fc.tuple(id, change).map(([tool, rest]) => ({ tool, ...rest })),
    { maxLength: 4 },
  );
  const edges = fc.array(fc.record({ from: id, to: id, kind: fc.constant('content'), present: fc.boolean() }), {
    maxLength: 4,
  });
  const version = fc.record({ tools, edges }).map((analyst) => buildGraph(services, { analyst }));
  const property = fc.property(version, version, (before, after) => {
    const diff = diffGraphs(before, after, Number.POSITIVE_INFINITY);
    const [old, now] = [before, after].map((built) => keys([...iterateGraphEdges(built)]));
    expect([keys(diff.edges.opened.listed), keys(diff.edges.closed.listed)]).toEqual([
      minus(now, old),
      minus(old, now),
    ]);
    expect(keys(diff.paths.opened.listed)).toEqual(minus(everyPath(after), everyPath(before)));
    expect(diff.paths.closed.count).toBe(minus(everyPath(before), everyPath(after)).length);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

it('says what changed in a tool, and counts past its limit', () => {
  const next = structuredClone(services);
  next[3].tools.find(({ name }) => name === 'list-emails').description = 'Reworded.';
  const diff = diffGraphs(buildGraph(services.slice(1)), buildGraph(next), 2);
  expect(diff.tools).toMatchObject({
    added: { length: 5 },
    removed: [],
    changed: [{ id: 'postbox.list-emails', parts: ['description'] }],
  });
  expect(diff.edges.opened.listed).toHaveLength(2);
  expect(diff.edges.opened.count).toBeGreaterThan(20);
});
