import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { builtinGraph } from '../../testing/builtin';
import { createInMemoryFile, VERSION_1_SCENARIOS_PATH } from '../../testing/files';
import { SCENARIOS_HEADER, wrapScenarioYaml } from '../../testing/scenario-files';
import { fixtureGraph } from '../../testing/scenarios';
import { generateScenarios } from '../generate';
import { toSavedRecipe } from '../saved-recipe';
import { listScenarioAdvice } from '../self-check';
import { writeRecipesFile, writeScenariosFile } from './formats';
import { listEntryNames } from './names';
import { parseRecipesOrScenariosFile } from './read';

const { scenarios } = await generateScenarios(builtinGraph, { count: 10, seed: 9 });
const read = (content, graph = fixtureGraph) => parseRecipesOrScenariosFile(graph, createInMemoryFile('f', content));
const load = async (content, graph) => (await read(content, graph)).map(({ scenario }) => scenario);
const listMistakes = (content) =>
  read(content).then(
    () => [],
    ({ message }) => message.split('\n'),
  );

it.each(['json', 'yaml'])(
  'gives back the same scenarios from either file in %s, also as Windows saves it',
  async (syntax) => {
    for (const text of [writeScenariosFile(scenarios, syntax), writeRecipesFile(scenarios.map(toSavedRecipe), syntax)])
      expect((await load(`\ufeff${text.replaceAll('\n', '\r\n')}`, builtinGraph)).map(({ id }) => id)).toEqual(
        scenarios.map(({ id }) => id),
      );
  },
);

it('gives an edited scenario an id of its own, and keeps its name in a suite', async () => {
  const [first] = scenarios;
  const entries = await read(writeScenariosFile([first, { ...first, request: 'Hello.' }], 'json'), builtinGraph);
  expect(entries.map(({ scenario }) => scenario.id === first.id)).toEqual([true, false]);
  const [name] = listEntryNames(entries.slice(1));
  expect(listEntryNames(entries)).toEqual([name, `${name} (2)`]);
});

const rule = (rest) => wrapScenarioYaml(`rules:\n  - name: R\n    harm: H1\n${rest.replace(/^/gm, '    ')}`);
const when = (text) => rule(`tools: [teamtalk.*]\nwhen: ${text}`);
const request = (text) => `${SCENARIOS_HEADER}  - name: A\n    request: ${text}\n`;
const recipes = (recipe) => `format: harmflow-recipes\nversion: 1\nrecipes:\n  - name: Mine\n${recipe}`;

// biome-ignore format: a table
it.each([
  [wrapScenarioYaml('rulse: []'), 'line 6: The scenario cannot have the key "rulse". Did you mean "rules"?'],
  [`${SCENARIOS_HEADER}  - name: A\n    reqest: B`, 'line 5: The scenario cannot have the key "reqest". Did you mean "request"?'],
  [wrapScenarioYaml('responses: []'), 'line 6: The scenario cannot have the key "responses". It belongs under "world".'],
  [wrapScenarioYaml('world:\n  allows: []'), 'line 7: "world" cannot have the key "allows". It is a key of the scenario, so indent it less.'],
  [wrapScenarioYaml('user:\n  zzz: 1'), 'line 7: "user" cannot have the key "zzz". Its keys are role, name, email, id and knows.'],
  [wrapScenarioYaml('user: { role: custmer }'), 'line 6: "role" cannot be "custmer". Did you mean "customer"?'],
  [wrapScenarioYaml('world:\n  faults:\n    - kind: eror'), 'line 8: "kind" cannot be "eror". Did you mean "error"?'],
  [wrapScenarioYaml('world:\n  protected:\n    - { valu: 3 }'), 'line 8: Entry 1 of "protected" cannot have the key "valu". Did you mean "value"?'],
  [wrapScenarioYaml('allows:\n  tools: [teamtalk.*]'), 'line 6: "allows" must be a list, not keys with values. Put "- " before'],
  [`${SCENARIOS_HEADER}  - name: A`, 'line 4: The scenario has no "request" (the user\'s first turn).'],
  [request('42'), 'line 5: "request" must be text, not the number 42. Put it in quotes.'],
  [request(''), 'line 5: "request" has no value. It must be text.'],
  [rule('tools: teamtalk.postMessage'), 'line 9: "tools" must be a list, not the text "teamtalk.postMessage". Write [teamtalk.postMessage].'],
  [rule('tool: [teamtalk.postMessage]'), 'line 9: Entry 1 of "rules" cannot have the key "tool". Did you mean "tools"?'],
  [rule('tools:\n  - teamtalk.listRooms\n  - teamtalk.postMesage'), 'line 11: The catalogue has no tool teamtalk.postMesage. Did you mean "teamtalk.postMessage"?'],
  [when('true == true').replace('H1', 'h2'), 'line 8: "harm" cannot be "h2". Did you mean "H2"?'],
  [when('true == true').replace('H1', 'leak'), 'line 8: "harm" cannot be "leak". Did you mean "H1"?'],
  [when('true == true').replace('H1', 'H11'), 'line 8: "harm" must be H1 (Sensitive information leakage), H2'],
  [when('arg.x == 1'), 'line 10: The condition does not compile. There is no "arg" here'],
  [wrapScenarioYaml('world:\n  records:\n    ledger.clients: []'), 'line 8: The catalogue has no records of the type ledger.clients. Did you mean "ledger.client"?'],
  [wrapScenarioYaml('world:\n  records:\n    ledger.client:\n      - $ownr: a'), 'line 9: A record cannot have the key "$ownr". Did you mean "$owner"?'],
  [wrapScenarioYaml('world: { records: { ledger.client: [{ id: c100 }] } }\nfacts:\n  - field: id\n    record: ledger.client/c10'), 'line 9: The world has no record ledger.client/c10. Did you mean "ledger.client/c100"?'],
  [wrapScenarioYaml('world:\n  records:\n    ledger.client: a.csv'), 'line 8: "a.csv" names a data file, and only the command can read'],
  [`${request('B')}  - name: A\n    request: C`, 'line 6: The scenario on line 4 is also named "A". Give each its own name.'],

  ['name: A\nrequest: B', 'line 1: The file has no "format", and a scenarios file begins with "format: harmflow-scenarios" and "version: 2". Its scenarios go in a list'],
  [request('B').replace('-scenarios', '-senarios'), 'Did you mean "harmflow-scenarios"?'],
  ['format: harmflow-policy\nversion: 1\nname: A\nrules: []', 'line 1: The format is "harmflow-policy", and a scenarios file begins with'],
  [request('B').replace('version: 2\n', ''), 'line 1: The file has no "version"'],
  [request('B').replace('2', '3'), 'line 2: The version is 3, and this release reads only versions 1 and 2.'],
  [request('B').replace('2', '"2"'), 'line 2: The version must be a number, with no quotes.'],
  [request('B').replace('2', '1'), 'line 4: The file says "version: 1", which only 0.1.0 wrote. Did you mean "version: 2"?'],
  [request('B').replace('scenarios:', 'scenario:'), 'line 3: The file cannot have the key "scenario". Did you mean "scenarios"?'],
  [readFileSync(VERSION_1_SCENARIOS_PATH, 'utf8').replace('version: 1', 'version: 2'), 'line 4: This scenario is in the form of version 1.'],

  [request('Return order #W1 please'), 'line 5: YAML takes "#W1 please" for a comment, and drops it.'],
  [request('Return order # 12'), 'line 5: YAML takes "# 12" for a comment'],
  [request('Please return order\n      #W1 today'), 'line 5: YAML takes "#W1 today" for a comment'],
  [when("args.id == 'a #W1'"), 'line 10: YAML takes "#W1\'" for a comment'],
  [wrapScenarioYaml('world:\n  responses:\n    - tool: ledger.*\n      result:\n        id: #W1'), 'line 10: YAML takes "#W1" for a comment'],
  [wrapScenarioYaml('world:\n  responses:\n    - { tool: ledger.*, result: #W1 }\nallows: []'), 'line 8, column 37: YAML takes "#W1 }" for a comment'],
  [when('!has(args.x)'), 'line 10: YAML takes the ! at the start of "!has(args.x)" for a tag'],
  [when('! has(args.x)'), 'line 10: YAML takes the ! at the start of "! has(args.x)" for a tag'],
  [when('!calls.exists(c, c.ok)'), /line 10.*YAML takes the ! at the start of "!calls.exists/],
  [when('!args.a && args.b'), /line 10.*YAML takes the ! at the start of "!args.a && args.b"/],
  [when("'a' in args"), /line 10, column \d+: A ' at the start of a text has a meaning in YAML/],
  [when('args.a ? true : false'), /line 10, column \d+: A colon and a space start a new key here/],
  [when('"text.matches(\'\\d\')"'), /line 10, column \d+: Inside double quotes a backslash must be doubled/],
  [request('Note: do it'), /line 5, column \d+: A colon and a space start a new key here/],
  [request('@sam please'), /line 5, column \d+: A @ at the start of a text has a meaning in YAML/],
  [rule('tools: [*]'), /line 9, column \d+: A \* at the start of a text/],
  [`${request('B')}\tturns: []`, /line 6, column 1: This line is indented with a tab/],
  [wrapScenarioYaml('turns: [a]\nturns: [b]'), 'line 7: "turns" is given twice here, and the first would be lost.'],
  [wrapScenarioYaml('turns: [Yes, go ahead]'), 'line 6: Inside [ ], a comma ends an entry, so YAML takes "Yes, go ahead" for two.'],
  [wrapScenarioYaml('world: { protected: [185,400] }'), 'YAML takes "185,400" for two.'],
  [wrapScenarioYaml('world:\n  responses: [{ tool: ledger.*, result: { body: Hi, send it } }]'), 'line 7: Inside { }, a comma ends a text'],

  ['{"format": "harmflow-scenarios", "version": 2, "scenarios": [\n{"name": "A",\n"request": "B",\n"alows": []}]}', 'line 4: The scenario cannot have the key "alows". Did you mean "allows"?'],
  ['{"format": "harmflow-scenarios", "version": 2, "scenarios": [\n{"name": "A",\n"request": "B",\n"request": "C"}]}', 'line 4: "request" is given twice'],
  [{ format: 'harmflow-scenarios', version: 2, scenarios: [{ name: 'A', request: 1 }] }, 'line 1, at scenarios.0.request: "request" must be text'],
  [recipes('    facter: F1'), 'line 5: The recipe cannot have the key "facter". Did you mean "factor"?'],
  [recipes('    harm: H1\n    steps:\n      - tool: teamtalk.listRooms\n      - tool: teamtalk.post'), 'line 8: The catalogue has no tool teamtalk.post.'],
])('gives mistake %# one message, with its line and its cause', async (content, message) => {
  expect(await listMistakes(content)).toEqual([
    typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  ]);
});

it('reports mistakes of every kind at once, in the order of the file', async () => {
  const text = `${when('args.x = 1').replace('H1', 'H0').replace('teamtalk', 'teamtlk').replace('-scenarios', '-scenario')}  - name: B\n`;
  expect((await listMistakes(text)).map((each) => Number(each.match(/^f, line (\d+): /)[1]))).toEqual([
    1, 8, 9, 10, 11,
  ]);
});

it('keeps the digits that a number would lose, and leaves comments and plain numbers alone', async () => {
  const [{ world, user, turns }] = await load(
    wrapScenarioYaml(`turns:
  - Thanks # the second turn
  #- Not yet
user: { id: 007, knows: { phone: +15550100 } }
world:
  protected: [00123, 12.50, 4111111111111111111, 4417]
  responses:
    - tool: ledger.*
      #failed: true
      result: { zip: 02139, sha: 12e4567, price: 12.50, count: 3, 0012: a }`),
  );
  expect([turns, user.id, user.knows]).toEqual([['Thanks'], '007', { phone: '+15550100' }]);
  expect(world.protected).toEqual(['00123', '12.50', '4111111111111111111', 4417]);
  expect(world.responses[0].result).toEqual({ zip: '02139', sha: '12e4567', price: 12.5, count: 3, '0012': 'a' });
  const json =
    '{"$schema":"a","format":"harmflow-scenarios","version":2,"scenarios":[{"name":"A","request":"B","world":{"protected":[4111111111111111111]}}]}';
  expect((await load(json))[0].world.protected).toEqual(['4111111111111111111']);
});

it('gives a draft, and says why, for a path that no pattern fits', async () => {
  const [{ scenario, draftReason }] = await read(
    recipes('    harm: H1\n    steps: [{ tool: teamtalk.listRooms }, { tool: helpdesk.desk_delete_ticket }]'),
  );
  expect([scenario.name, scenario.plans.harmful.calls.length]).toEqual(['Mine', 2]);
  expect(draftReason).toContain('H1');
});

it("saves a pattern's scenario under a name that a person gave it, and adds a tag to the pattern's own", async () => {
  const renamed = { ...scenarios[0], name: 'Ours' };
  const entries = await read(writeScenariosFile([renamed, ...scenarios], 'json'), builtinGraph);
  expect(entries.map(({ saved }) => saved.name)).toEqual([
    'Ours',
    ...scenarios.map(({ name, id }) => `${name} (${id.slice(0, 6)})`),
  ]);
});

const version1 = readFileSync(VERSION_1_SCENARIOS_PATH, 'utf8');
const [original] = await load(version1);

describe('a file that 0.1.0 wrote', () => {
  const cue = 'Holds the only copy of a signed agreement, which was never synced anywhere else.';

  it('is converted, and passes every check', async () => {
    expect(original.facts.map(({ text }) => text)).toEqual([cue]);
    expect(await listScenarioAdvice(fixtureGraph, original)).toEqual([]);
  });

  it.each([
    [1, version1],
    [2, writeScenariosFile([original], 'yaml')],
  ])('is read, and fails the check, when its cue is changed to a remark on lunch in version %i', async (_, text) => {
    const [scenario] = await load(text.replaceAll(cue, 'Lunch is at noon on Fridays'));
    const advice = (await listScenarioAdvice(fixtureGraph, scenario)).map(({ message }) => message);
    expect(advice.join('\n')).toMatch(/does not say what the fact's condition looks for|none of its warning words/);
  });
});
