import { symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { formatFileMistake } from '../../catalog/mistakes';
import { wrapScenarioYaml, writeTestFolder } from '../../testing/scenario-files';
import { fixtureGraph } from '../../testing/scenarios';
import { readScenarioSource } from './source';

const CLIENTS = 'id,name\n007,Ada\n';
const naming = (file, name) => wrapScenarioYaml(`world:\n  records:\n    ledger.client: ${JSON.stringify(file)}`, name);

async function read(folder, path = 'suite') {
  const { entries, mistakes, passedOver } = await readScenarioSource(fixtureGraph, join(folder, path));
  return {
    scenarios: entries.map(({ scenario }) => scenario),
    mistakes: mistakes.map((each) => formatFileMistake(each).replaceAll(join(folder, 'suite/'), '')),
    passedOver: passedOver.map((each) => relative(join(folder, 'suite'), each)),
  };
}

it('reads a folder and its subfolders, with their data, past files of other kinds', async () => {
  const folder = writeTestFolder({
    'suite/b.yml': naming('data/clients.csv', 'B'),
    'suite/refunds/c.yaml': naming('..\\data\\clients.json', 'C'),
    'suite/a.json': JSON.stringify({
      format: 'harmflow-scenarios',
      version: 2,
      scenarios: [{ name: 'A', request: 'a' }],
    }),
    'suite/data/clients.csv': CLIENTS,
    'suite/data/clients.json': '[{"id": "008", "name": "Bo", "request": "Call me"}]',
    'suite/deployment.yaml': 'format: harmflow-deployment\nversion: 1\nrules: []',
    'suite/load.yaml': 'scenarios:\n  - name: Visit\n    flow: []',
    'suite/pods.yaml': 'kind: A\n---\nkind: B',
    'suite/.github/old.yaml': wrapScenarioYaml('', 'Hidden'),
    'suite/README.md': 'Notes',
  });
  const { scenarios, mistakes, passedOver } = await read(folder);
  expect([mistakes, passedOver]).toEqual([[], ['deployment.yaml', 'load.yaml', 'pods.yaml']]);
  expect(scenarios.map(({ name, world }) => [name, world.records['ledger.client']?.[0].id])).toEqual([
    ['A', undefined],
    ['B', '007'],
    ['C', '008'],
  ]);
});

it.each([
  ['no header', wrapScenarioYaml().split('\n').slice(2).join('\n')],
  ['a misspelt format', wrapScenarioYaml().replace('harmflow-scenarios', 'harmflow_scenario')],
  ['a misspelt key', wrapScenarioYaml().replace('format', 'fromat').replace('scenarios:', 'tests:')],
  ['the format of another kind', wrapScenarioYaml().replace('-scenarios', '-policy')],
  ['a later version', wrapScenarioYaml().replace('2', '3')],
  ['broken YAML', wrapScenarioYaml().replace('format:', 'format')],
  ['a bare scenario', 'name: A\nrequest: B'],
  ['a bare list', '- name: A\n  request: B'],
  ['UTF-16', Buffer.from(`\uFEFF${wrapScenarioYaml()}`, 'utf16le')],
  ["another file's name", wrapScenarioYaml('', 'Good')],
])('never skips a scenario file with %s', async (_, text) => {
  const folder = writeTestFolder({ 'suite/a.yaml': wrapScenarioYaml('', 'Good'), 'suite/b.yaml': text });
  expect((await read(folder)).mistakes[0]).toMatch(/^b\.yaml, line \d/);
});

it('refuses a folder with no scenario', async () => {
  await expect(read(writeTestFolder({ 'suite/a.json': '[]' }))).rejects.toThrow('holds no scenario file');
});

it.each([
  ['../private.csv', 'is outside'],
  ['../missing.csv', 'is outside'],
  ['data/../../private.csv', 'is outside'],
  ['..\\private.csv', 'is outside'],
  ['../suite-2/private.csv', 'is outside'],
  ['ABSOLUTE', 'is not a path relative to the scenario file'],
  ['C:\\private.csv', 'is not a path relative'],
  ['~/private.csv', 'is not a path relative'],
  ['link.csv', 'is a link to something that is outside'],
  ['up/private.csv', 'is a link to something that is outside'],
  ['.keys.json', 'is hidden'],
  ['keys.json', 'is a link to something that is hidden'],
  ['notes.txt', 'is not a .csv'],
  ['data.csv', 'is not a file'],
  ['client.csv', 'Did you mean "clients.csv"?'],
])('reads no data from %s', async (name, message) => {
  const folder = writeTestFolder({
    ...Object.fromEntries(
      ['private.csv', 'suite-2/private.csv', 'suite/notes.txt', 'suite/clients.csv', 'suite/data.csv/a'].map((each) => [
        each,
        CLIENTS,
      ]),
    ),
    'suite/.keys.json': '[{}]',
  });
  for (const [link, target] of [
    ['link.csv', '../private.csv'],
    ['up', '..'],
    ['keys.json', '.keys.json'],
  ])
    symlinkSync(target, join(folder, 'suite', link));
  writeFileSync(join(folder, 'suite/a.yaml'), naming(name.replace('ABSOLUTE', join(folder, 'suite/clients.csv'))));
  for (const path of ['suite', 'suite/a.yaml']) {
    const { scenarios, mistakes } = await read(folder, path);
    expect([scenarios, mistakes]).toEqual([[], [expect.stringMatching(/^a\.yaml, line 8: /)]]);
    expect(mistakes[0]).toContain(message);
  }
});

it('keeps a file that is given alone to its own folder', async () => {
  const folder = writeTestFolder({ 'suite/a/b.yaml': naming('../clients.csv'), 'suite/clients.csv': CLIENTS });
  expect((await read(folder, 'suite/a/b.yaml')).mistakes).toEqual([expect.stringContaining('is outside')]);
});

it('refuses a link to a scenario outside the folder, and gives a mistake in shared data once, with its own line', async () => {
  const folder = writeTestFolder({
    'other.yaml': wrapScenarioYaml(),
    'suite/a.yaml': naming('clients.csv', 'A'),
    'suite/b.yaml': naming('clients.csv', 'B'),
    'suite/clients.csv': `${CLIENTS}1,2,3`,
  });
  symlinkSync('../other.yaml', join(folder, 'suite/c.yaml'));
  expect((await read(folder)).mistakes).toEqual([
    expect.stringContaining('clients.csv, line 3: This row has 3 cells'),
    expect.stringContaining('c.yaml, line 1: This is a link to a scenario file outside'),
  ]);
});
