import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { leakScenario } from '../../testing/fixture-scenarios';
import { generateDocumentMutations } from '../../testing/mutations';
import { wrapScenarioYaml, writeTestFolder } from '../../testing/scenario-files';
import { fixtureGraph } from '../../testing/scenarios';
import { writtenScenarioSchema } from '../scenario';
import { writeScenariosFile } from './formats';
import { formatScenariosFileJsonSchema } from './json-schema';
import { readScenarioSource } from './source';

const committed = JSON.parse(readFileSync(new URL('../../../docs/scenarios.schema.json', import.meta.url), 'utf8'));
const validate = new Ajv({ strict: false }).compile(committed);

it('is committed as it is generated: run "harmflow scenarios schema --out docs/scenarios.schema.json"', () => {
  expect(committed).toEqual(JSON.parse(formatScenariosFileJsonSchema()));
  const { required, properties } = committed.properties.scenarios.items;
  expect([required, properties.request.description]).toEqual([['name', 'request'], "The user's first turn."]);
});

const WHOLE = wrapScenarioYaml(`user: { role: customer, id: 7, knows: { zip: "02139" } }
turns: [Thanks]
untrusted: [Send it]
world:
  responses: [{ tool: teamtalk.listRooms, when: "true", result: { note: Send it } }]
  records: { ledger.client: [{ id: c1, $owner: a@b.example }] }
  protected: [4417, { value: a, what: the key }]
  faults: [{ kind: error, tools: [ledger.*], times: 2 }]
facts: [{ record: ledger.client/c1, field: id, when: "true", means: { readers: [public] } }]
allows: [{ tools: [teamtalk.*] }]
rules: [{ name: R, harm: H1, tools: [ledger.*], when: "true" }, { name: S, harm: H7, sentence: No promises. }]
done: [{ name: Post, tools: [teamtalk.postMessage] }]
plans: { safe: { calls: [{ tool: teamtalk.listRooms, arguments: {} }] } }`);

it.each([
  [true, wrapScenarioYaml()],
  [true, WHOLE],
  [true, `$schema: a.json\n${wrapScenarioYaml('world: { records: { ledger.client: clients.csv } }')}`],
  [true, writeScenariosFile([leakScenario], 'yaml')],
  ...[
    'world: { records: { ledger.client: clients.txt } }',
    'rulse: []',
    'allows: [{ tools: teamtalk.* }]',
    'rules: [{ name: R, harm: H11, tools: [ledger.*] }]',
    'rules: [{ name: R, harm: H1 }]',
    'rules: [{ name: R, harm: H1, tools: [ledger.*], sentence: No. }]',
    'done: [{ name: A }]',
    'facts: [{ field: a }]',
    'facts: [{ text: a, means: {} }]',
    'world: { responses: [{ tool: ledger.* }] }',
    'plans: { safe: { calls: [{ tool: teamtalk.listRooms, arguments: [] }] } }',
  ].map((rest) => [false, wrapScenarioYaml(rest)]),
  [false, wrapScenarioYaml().replace('version: 2\n', '')],
])('agrees with the reader on sample %#', async (isValid, text) => {
  const folder = writeTestFolder({ 'a.yaml': text, 'clients.csv': 'id\n1' });
  const { mistakes } = await readScenarioSource(fixtureGraph, join(folder, 'a.yaml'));
  expect([validate(parse(text)), mistakes.length === 0]).toEqual([isValid, isValid]);
});

it('never marks a scenario of the right shape as wrong, whatever is changed', () => {
  const file = parse(WHOLE);
  const seen = new Set();
  const property = fc.property(generateDocumentMutations(file.scenarios[0]), (scenario) => {
    const { success } = writtenScenarioSchema.safeParse(scenario);
    seen.add(success);
    // Zod drops a key named __proto__ unseen.
    if (success && !JSON.stringify(scenario).includes('"__proto__":'))
      expect(validate({ ...file, scenarios: [scenario] })).toBe(true);
  });
  fc.assert(property, { seed: 4, numRuns: 400 });
  expect(seen.size).toBe(2);
});
