import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fixtureGraph } from '../testing/scenarios';
import { explainEdge, iterateGraphEdges, listOutgoingEdges } from './edges';
import { applyGraphFilter, getToolServiceName } from './scope';
import { computeShortestPaths } from './shortest';

const tools = [...fixtureGraph.tools.keys()];
const services = [...fixtureGraph.services.keys()];

/** Every path, a step longer each round, until some arrive. */
function bySearch(view, from, to, required) {
  for (let paths = [[from]], length = 1; length <= 4; length++) {
    const arrived = paths.filter(
      (path) => path.at(-1) === to && required.every((each) => path.map(getToolServiceName).includes(each)),
    );
    if (arrived.length > 0) return { count: arrived.length, length };
    const next = new Map(tools.map((tool) => [tool, listOutgoingEdges(view, tool)]));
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
      const view = applyGraphFilter(fixtureGraph, scope);
      const { count, layers } = computeShortestPaths(view, [from], new Set([to]), scope);
      lengths.add(layers.length);
      expect({ count, length: layers.length }).toEqual(bySearch(view, from, to, scope.with));
    }),
    { seed: 1, numRuns: 150 },
  );
  expect([...lengths]).toEqual(expect.arrayContaining([0, 2, 3]));
});

it('leaves out exactly the edges that the filters name', () => {
  const isKept = ({ from, to, kind }) => kind !== 'content' && ![from, to].map(getToolServiceName).includes('postbox');
  const view = applyGraphFilter(fixtureGraph, { with: [], without: ['postbox'], hide: ['content'] });
  expect([...iterateGraphEdges(view)]).toEqual([...iterateGraphEdges(fixtureGraph)].filter(isKept));
});

it('can say of every edge which effect meets which need', () => {
  const unexplained = [...iterateGraphEdges(fixtureGraph)].filter(
    (edge) => !explainEdge(fixtureGraph, edge)[0]?.effect,
  );
  expect(unexplained).toEqual([]);
});

it('gives as examples only whole paths that pass every required service', () => {
  let checked = 0;
  fc.assert(
    fc.property(
      fc.constantFrom(...tools),
      fc.constantFrom(...tools),
      fc.subarray(services, { minLength: 2, maxLength: 2 }),
      (from, to, required) => {
        const { examples, count } = computeShortestPaths(fixtureGraph, [from], new Set([to]), {
          with: required,
          without: [],
          hide: [],
        });
        expect(examples.length > 0).toBe(count > 0);
        for (const path of examples) {
          checked++;
          expect([path[0], path.at(-1)]).toEqual([from, to]);
          expect(path.map(getToolServiceName)).toEqual(expect.arrayContaining(required));
          for (const [at, next] of path.slice(1).entries())
            expect(listOutgoingEdges(fixtureGraph, path[at]).map((edge) => edge.to)).toContain(next);
        }
      },
    ),
    { seed: 1, numRuns: 100 },
  );
  expect(checked).toBeGreaterThan(20);
});
