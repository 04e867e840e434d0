import fc from 'fast-check';
import { expect, it } from 'vitest';
import { leakScenario } from '../../testing/fixture-scenarios';
import { wrapScenarioYaml } from '../../testing/scenario-files';
import { fixtureGraph, writeScenario } from '../../testing/scenarios';
import { checkScenarioYaml, formatScenarioYaml } from './text';

const check = (text) => checkScenarioYaml(fixtureGraph, text);

it('writes short parts on one line, and leaves out what has its default', () => {
  const scenario = writeScenario({
    world: { responses: [{ tool: 'teamtalk.listRooms', result: [{ id: '007' }] }] },
    rules: [{ name: 'R', harm: 'H1', tools: ['teamtalk.*'], when: '!has(args.x)' }],
  });
  expect(formatScenarioYaml(scenario)).toBe(`name: A task
request: Please see to it.
world:
  responses:
    - {tool: teamtalk.listRooms, result: [{id: "007"}]}
rules:
  - name: R
    harm: H1
    tools: [teamtalk.*]
    when: "!has(args.x)"
`);
});

it('reads back whatever it writes, with no mistake', () => {
  expect(check(formatScenarioYaml(leakScenario))).toMatchObject({ scenario: { id: leakScenario.id }, mistakes: [] });
  const piece = fc.constantFrom(
    ...['Yes', 'go', ' ', ',', '#W1', '!', ': ', '\n', '007', '185', '1e3', '"', '[', '-', '+'],
  );
  const text = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(''));
  const value = fc.oneof(text, fc.constantFrom(0, 400, 1e21, 1e-7, 12.5, 2 ** 60));
  const parts = fc.record({
    request: text,
    turns: fc.array(text),
    user: fc.record({ knows: fc.dictionary(text, value) }),
    done: fc.array(fc.record({ name: text, says: fc.array(fc.oneof(value, fc.array(text))) }), { maxLength: 2 }),
    world: fc.record({
      protected: fc.array(value),
      responses: fc.array(fc.record({ tool: fc.constant('ledger.*'), result: fc.dictionary(text, fc.option(value)) })),
    }),
  });
  const property = fc.property(parts, (each) => {
    const scenario = writeScenario(each);
    const { mistakes, scenario: read } = check(formatScenarioYaml(scenario));
    expect([mistakes, read?.id]).toEqual([[], scenario.id]);
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

it('takes a whole file, and gives paths from the top of its scenario', () => {
  const { scenario, mistakes, findLine } = check(wrapScenarioYaml('allows:\n  - tools: [teamtalk.post]'));
  expect([scenario.name, findLine(['request'])]).toEqual(['A task', 5]);
  expect(mistakes).toMatchObject([{ line: 7, path: ['allows', 0, 'tools', 0] }]);
});

it.each([
  ['', 1, 'The scenario has no "name"'],
  ['name: A\nrequest: a: b', 2, 'A colon and a space'],
  ['name: A\nrequest: B\nallows:\n  - tools: [ledger.*]\n    when: ! has(args.x)', 5, 'for a tag'],
  [`${wrapScenarioYaml()}  - { name: B, request: C }`, 7, 'This is a second scenario.'],
])('gives no scenario for %j', (text, line, message) => {
  const { scenario, mistakes } = check(text);
  expect([scenario, mistakes[0]]).toMatchObject([undefined, { line, message: expect.stringContaining(message) }]);
});
