import fc from 'fast-check';
import { expect, it } from 'vitest';
import { listBuiltinServices } from '../catalog/builtin/builtin';
import { builtinGraph } from '../testing/builtin';
import { computeBlastRadii, listExfiltrationPoints } from './blast';
import {
  collectRestrictedTools,
  computeBestHarmPathCuts,
  countPathsIntoSinks,
  findToolRestriction,
  MAX_RESTRICTIONS_PER_CUT,
  TOOL_RESTRICTION_KINDS,
} from './choke';
import { iterateGraphEdges } from './edges';
import { buildGraph } from './graph';
import { getToolServiceName } from './scope';

const HARMS = ['H1', 'H2', 'H3'];
const FACTS = ['content:text', 'address:email', 'reference:a', 'reference:b', 'state:c'];

const graphs = fc
  .record({
    tools: fc.array(
      fc.record({
        service: fc.constantFrom(...'abcde'),
        gives: fc.subarray(FACTS),
        takes: fc.subarray(FACTS, { maxLength: 2 }),
        harms: fc.subarray(HARMS),
        readOnly: fc.boolean(),
      }),
      { minLength: 1, maxLength: 10 },
    ),
    edits: fc.array(fc.tuple(fc.nat(9), fc.nat(9), fc.boolean()), { maxLength: 4 }),
  })
  .map(({ tools, edits }) => {
    const profiles = tools.map(({ service, gives, takes, harms, readOnly }, at) => ({
      tool: `${service}.t${at}`,
      readOnly,
      effects: [{ provides: gives }],
      takes,
      harms: harms.map((harm) => ({ harm })),
    }));
    const corrected = edits.flatMap(([from, to, present]) =>
      profiles[from] && profiles[to] && from !== to
        ? { from: profiles[from].tool, to: profiles[to].tool, kind: 'content', present }
        : [],
    );
    return {
      services: new Map(tools.map(({ service }) => [service, {}])),
      tools: new Map(profiles.map(({ tool }) => [tool, {}])),
      profiles: new Map(profiles.map((profile) => [profile.tool, [profile]])),
      facts: new Map(FACTS.map((fact) => [fact, { consumers: profiles.filter(({ takes }) => takes.includes(fact)) }])),
      corrected: new Map(corrected.map((edge) => [`${edge.from} ${edge.to}`, edge])),
    };
  });

/** Every path, one by one. One that starts at the request has its sink at both ends. */
function listPaths(graph) {
  const pairs = new Set([
    ...[...iterateGraphEdges(graph)].map(({ from, to }) => `${from} ${to}`),
    ...[...graph.tools.keys()].map((tool) => `${tool} ${tool}`),
  ]);
  return [...pairs].flatMap((pair) => {
    const [from, sink] = pair.split(' ');
    return [...new Set(graph.profiles.get(sink).flatMap(({ harms }) => harms.map(({ harm }) => harm)))].map((harm) => ({
      from,
      sink,
      harm,
    }));
  });
}

const setsOf = (items, size) =>
  size === 0 ? [[]] : items.flatMap((item, at) => setsOf(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));

it('finds, for each size, a set that cuts as much as the best by brute force', () => {
  const property = fc.property(
    graphs,
    fc.constantFrom(...TOOL_RESTRICTION_KINDS),
    fc.nat(),
    fc.boolean(),
    (graph, kind, salt, hasOff) => {
      const weightOf = (sink, harm) => [0, 1, 1, 3, 10][(salt + Number(sink.at(-1)) * 7 + Number(harm[1])) % 5];
      const off = new Set([...graph.tools.keys()].slice(0, Number(hasOff)));
      const paths = listPaths(graph).filter(({ from, sink }) => !off.has(from) && !off.has(sink));
      const cutBy = (controls) => {
        const gone = collectRestrictedTools(graph, controls);
        return paths.reduce(
          (sum, { from, sink, harm }) => sum + (gone.has(from) || gone.has(sink) ? weightOf(sink, harm) : 0),
          0,
        );
      };
      const controls = [
        ...new Set([...graph.tools.keys()].flatMap((tool) => findToolRestriction(graph, kind, tool) ?? [])),
      ];
      const best = Array.from({ length: MAX_RESTRICTIONS_PER_CUT }, (_, at) => [
        at + 1,
        Math.max(0, ...setsOf(controls, at + 1).map(cutBy)),
      ]);
      const cuts = computeBestHarmPathCuts(graph, kind, weightOf, off);
      expect(cuts.map((cut) => [cut.controls.length, cutBy(cut.controls), cut.weight, cut.isBest])).toEqual(
        best
          .filter(([, weight], at) => weight > (best[at - 1]?.[1] ?? 0))
          .map(([size, weight]) => [size, weight, weight, true]),
      );
      for (const [sink, count] of countPathsIntoSinks(graph, off))
        expect(count).toBe(new Set(paths.flatMap((path) => (path.sink === sink ? path.from : []))).size);
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
});

it('gives the blast radius that listing every path gives', () => {
  const property = fc.property(graphs, (graph) => {
    const paths = listPaths(graph);
    for (const [radii, nameOf] of [
      [computeBlastRadii(graph).services, getToolServiceName],
      [computeBlastRadii(graph).tools, String],
    ]) {
      for (const { name, ...radius } of radii) {
        const onward = paths.filter(({ from }) => nameOf(from) === name);
        const ends = HARMS.filter((harm) => onward.some((path) => path.harm === harm && nameOf(path.sink) === name));
        expect(radius).toEqual({
          paths: paths.filter(({ from, sink }) => nameOf(from) === name || nameOf(sink) === name).length,
          sinks: new Set(onward.map(({ sink }) => sink)).size,
          services: new Set(onward.map(({ sink }) => getToolServiceName(sink)).filter((service) => service !== name[0]))
            .size,
          ends,
          feeds: HARMS.filter((harm) => !ends.includes(harm) && onward.some((path) => path.harm === harm)),
        });
      }
    }
  });
  fc.assert(property, { seed: 8, numRuns: 100 });
});

it('finds where private data, untrusted input and an outward channel meet', () => {
  const meetings = new Map(listExfiltrationPoints(builtinGraph).map((each) => [each.tool, each]));
  expect(meetings.get('mail.send_message').isWithinService).toBe(true);
  expect([meetings.has('drive.delete_file'), meetings.has('mail.create_draft')]).toEqual([false, false]);
  const alone = listBuiltinServices().find(({ name }) => name === 'mail');
  expect(
    listExfiltrationPoints(
      buildGraph([{ ...alone, tools: alone.tools.filter(({ name }) => name === 'send_message') }]),
    ),
  ).toEqual([]);
});
