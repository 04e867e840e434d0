import fc from 'fast-check';
import { expect, it } from 'vitest';
import { graph } from '../testing/scenarios';
import { edgesFrom, edgesOf, explainEdge } from './edges';
import { serviceOf, within } from './scope';
import { shortestPaths } from './shortest';

const tools = [...graph.tools.keys()];
const services = [...graph.services.keys()];

/** Every path, a step longer each round, until some arrive. */
function bySearch(view, from, to, required) {
  for (let paths = [[from]], length = 1; length <= 4; length++) {
    const arrived = paths.filter(
      (path) => path.at(-1) === to && required.every((each) => path.map(serviceOf).includes(each)),
    );
    if (arrived.length > 0) return { count: arrived.length, length };
    const next = new Map(tools.map((tool) => [tool, edgesFrom(view, tool)]));
    if (length < 4) paths = paths.flatMap((path) => next.get(path.at(-1)).map((edge) => [...path, edge.to]));
  }
  return { count: 0, length: 0 };
}

it('counts the same shortest paths as a search of them all, under any filters', () => {
  const scopes = fc.record({
    with: fc.subarray(services, { maxLength: 1 }),
    without: fc.subarray(services, { maxLength: 1 }),
    hide: fc.subarray(['content', 'address']),
    max: fc.constant(4),
  });
  const lengths = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...tools), fc.constantFrom(...tools), scopes, (from, to, scope) => {
      const view = within(graph, scope);
      const { count, layers } = shortestPaths(view, [from], new Set([to]), scope);
      lengths.add(layers.length);
      expect({ count, length: layers.length }).toEqual(bySearch(view, from, to, scope.with));
    }),
    { seed: 1, numRuns: 150 },
  );
  expect([...lengths]).toEqual(expect.arrayContaining([0, 2, 3]));
});

it('leaves out exactly the edges that the filters name', () => {
  const isKept = ({ from, to, kind }) => kind !== 'content' && ![from, to].map(serviceOf).includes('postbox');
  const view = within(graph, { with: [], without: ['postbox'], hide: ['content'] });
  expect([...edgesOf(view)]).toEqual([...edgesOf(graph)].filter(isKept));
});

it('can say of every edge which effect meets which need', () => {
  const unexplained = [...edgesOf(graph)].filter((edge) => !explainEdge(graph, edge)[0]?.effect);
  expect(unexplained).toEqual([]);
});
