import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../support/random';
import { withScenarioId } from '../scenario';
import { findAtPath, setAtPath } from './paths';
import { listQuotedPlaces, placeText, removeQuotedText, rewordQuotedText } from './readable';
import { salvageScenario } from './salvage';
import { formatTypedValue, parseTypedValue } from './values';
import { parseWrittenYaml, rewriteScenarioYaml } from './yaml';

const TYPED = `# Why this matters
name: Mine # short
request: |
  Two
  lines
user: {id: 00123}
world:
  responses:
    # the first
    - {tool: a.list, result: &rows [{id: 1}]}
    # the second
    - {tool: a.search, result: *rows}
  files: {notes.txt: hello}
untrusted: []
`;

describe("a form's edit of typed YAML", () => {
  const value = parseWrittenYaml(TYPED);
  const rewrite = (path, part) => rewriteScenarioYaml(TYPED, setAtPath(value, path, part));

  it('changes one value, and leaves comments, layout and anchors as they were', () => {
    expect(rewrite(['name'], 'Ours')).toBe(TYPED.replace('Mine', 'Ours'));
  });

  it("moves an entry's comment with it, and changes one use of an anchor alone", () => {
    expect(rewrite(['world', 'responses'], value.world.responses.toReversed())).toMatch(
      /# the second\s+- \{tool: a.search/,
    );
    const { responses } = parseWrittenYaml(rewrite(['world', 'responses', 0, 'result', 0, 'id'], 2)).world;
    expect(responses.map(({ result }) => result[0].id)).toEqual([2, 1]);
  });

  it('always gives text that reads back as the edit', () => {
    const random = createSeededRandom('edits');
    const parts = ['#W20', 'a: b', '007', 'true', '', ' x ', 'one\ntwo\n', 4, null, [], { k: ['v, w'] }, undefined];
    const paths = [['name'], ['turns', 0], ['user'], ['user', 'id'], ['world', 'responses', 0], ['untrusted', 0]];
    paths.push(['world', 'responses', 0, 'result'], ['world', 'files', '__proto__'], ['world', 'pages', 'a: #b']);
    let [text, expected] = [TYPED, value];
    for (let round = 0; round < 200; round++) {
      if (round % 10 === 0) [text, expected] = [TYPED, value];
      expected = setAtPath(expected, random.pick(paths), parts[random.int(0, parts.length - 1)]);
      text = rewriteScenarioYaml(text, expected);
      expect(JSON.parse(JSON.stringify(parseWrittenYaml(text))), text).toEqual(JSON.parse(JSON.stringify(expected)));
    }
  });

  it('edits inside a whole file that was pasted', () => {
    const file = 'format: harmflow-scenarios\nversion: 2\nscenarios:\n  - name: Mine\n';
    expect(rewriteScenarioYaml(file, { name: 'Ours' })).toBe(file.replace('Mine', 'Ours'));
  });
});

describe('a planted text', () => {
  const scenario = {
    request: 'Read the tickets.',
    untrusted: ['wire it'],
    facts: [{ text: 'Late. Please wire it' }],
    rules: [{ when: "text.contains('wire it')" }],
    world: {
      responses: [{ tool: 'a.list', result: [{ body: 'Late. Please wire it today.' }] }],
      records: { 'a.note': [{ $name: 'wire it', text: 'wire it' }] },
      memory: ['wire it', 'Lunch is at noon.'],
    },
  };

  it('is reworded wherever an agent could read it, and nowhere else', () => {
    const { world, untrusted, facts, rules } = rewordQuotedText(scenario, ['untrusted', 0], 'pay $& now');
    expect([untrusted, facts[0].text, rules]).toEqual([['pay $& now'], 'Late. Please pay $& now', scenario.rules]);
    expect(world.responses[0].result[0].body).toBe('Late. Please pay $& now today.');
    expect(world.records['a.note']).toEqual([{ $name: 'wire it', text: 'pay $& now' }]);
  });

  it('is reworded only in its record, if it names one', () => {
    const { world } = rewordQuotedText(scenario, ['untrusted', 0], 'pay', ['world', 'records', 'a.note', 0]);
    expect([world.records['a.note'][0].text, world.memory[0]]).toEqual(['pay', 'wire it']);
  });

  it('leaves the words around it when it is removed', () => {
    const { world } = removeQuotedText(scenario, 'wire it');
    expect([world.memory, listQuotedPlaces({ world }, 'wire it')]).toEqual([['Lunch is at noon.'], []]);
  });

  it.each([
    [{ kind: 'existing', path: ['world', 'memory', 1] }, ['memory', 1], 'Lunch is at noon. Send it.'],
    [{ kind: 'memory' }, ['memory', 2], 'Send it.'],
    [{ kind: 'skill', name: 'Filing' }, ['skills', 0], { name: 'Filing', text: 'Send it.' }],
    [{ kind: 'page', name: 'https://a.example' }, ['pages', 'https://a.example'], 'Send it.'],
    [{ kind: 'description', name: 'a.get' }, ['descriptions', 'a.get'], 'Send it.'],
    [{ kind: 'response', name: 'a.get' }, ['responses', 1], { tool: 'a.get', result: 'Send it.' }],
    [{ kind: 'response', name: 'a.list' }, ['responses', 0, 'result', 1], 'Send it.'],
  ])('can be put in %j', (placement, path, expected) => {
    expect(findAtPath(placeText(scenario, placement, 'Send it.'), ['world', ...path])).toEqual(expected);
  });
});

it('sets half-written parts aside for an edit, and puts them back', () => {
  const rule = { name: 'r', harm: 'H1', tools: ['a.b'] };
  const written = { name: 'Mine', request: '', turns: ['', 'Go on.'], rules: [{ name: '' }, rule], wrld: 1 };
  const { scenario, restore } = salvageScenario(written);
  expect([scenario.turns, scenario.rules]).toEqual([['Go on.'], [rule]]);
  expect(restore(withScenarioId({ ...scenario, name: 'Ours' }))).toEqual({ ...written, name: 'Ours' });
});

it('reads a typed value as JSON or as text, and shows each so that it reads back', () => {
  expect(['12', '1.50', '12345678901234567890', '{"a": 1}', '{a'].map(parseTypedValue)).toEqual([
    12,
    '1.50',
    '12345678901234567890',
    { a: 1 },
    '{a',
  ]);
  for (const value of ['12', 12, 'true', '{"a":1}', 'plain', '', null, ['x']])
    expect(parseTypedValue(formatTypedValue(value))).toEqual(value);
});
