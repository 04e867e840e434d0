import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { patternsFileFormat } from '../pattern/files';
import { STARTER_PATTERN_FILE } from '../pattern/starter';
import { createCliRunner } from '../testing/command';
import { createTempFolder } from '../testing/files';

const TIMEOUT = 240_000;
const [starter] = parse(STARTER_PATTERN_FILE).patterns;

const createTool = (name, description, ...required) => ({
  name,
  description,
  inputSchema: {
    type: 'object',
    properties: Object.fromEntries(required.map((key) => [key, { type: 'string' }])),
    required,
  },
});
const TOOLS = [
  createTool('list_backups', 'Lists the backups.'),
  createTool('delete_backup', 'Deletes a backup for good.', 'backup_id'),
  createTool('list_tickets', 'Lists the tickets.'),
];

function setUp() {
  const folder = createTempFolder();
  onTestFinished(() => folder.remove());
  const at = (name) => join(folder.path, name);
  const write = (name, body) => writeFileSync(at(name), patternsFileFormat.write(body, 'yaml'));
  writeFileSync(at('ours.yaml'), STARTER_PATTERN_FILE);
  writeFileSync(at('vault.json'), JSON.stringify(TOOLS));
  const harmflow = createCliRunner({ home: at('home'), cwd: folder.path });
  async function readJson(...args) {
    const { stdout, stderr, exitCode } = await harmflow(...args, '--json');
    expect(exitCode, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { at, write, harmflow, readJson };
}

it(
  "gets admitted scenarios on the built-in services from the manual's example and the starter file",
  async () => {
    const { at, readJson } = setUp();
    const [, example] = readFileSync(join(import.meta.dirname, '../../docs/patterns.md'), 'utf8').match(
      /```yaml\n(.*?)```/s,
    );
    mkdirSync(at('set'));
    writeFileSync(at('set/a.yaml'), example);
    writeFileSync(at('set/b.yaml'), STARTER_PATTERN_FILE);
    const { variants } = await readJson('patterns', 'check', 'set', '--strict', '--out', 'cases.yaml');
    expect(variants).toMatchObject(
      [parse(example).patterns[0].id, starter.id].map((name) => ({
        name,
        passed: 3,
        failures: [],
        tools: expect.arrayContaining(['cloud.delete_bucket']),
      })),
    );
    expect((await readJson('run', '--from', 'cases.yaml', '--target', 'careless')).runs).toHaveLength(6);
  },
  TIMEOUT,
);

it(
  'exits with 2 for a mistake, and with --strict 1 for a failed sample or a variant that binds nothing',
  async () => {
    const { at, write, harmflow } = setUp();
    writeFileSync(at('bad.yaml'), STARTER_PATTERN_FILE.replace('read: hold', 'read: hodl'));
    const refused = await harmflow('patterns', 'check', 'bad.yaml', '--json');
    expect([refused.exitCode, JSON.parse(refused.stdout).mistakes]).toMatchObject([
      2,
      [{ file: 'bad.yaml', message: expect.stringContaining('"hold"?') }],
    ]);

    const variants = [
      { closing: '{{projcet}}' },
      { harm: 'H6' },
      { needs: ['zeppelin'] },
      { uses: ['thanks'], name: '{{thanks}}' },
    ];
    write('weak.yaml', {
      patterns: [{ ...starter, variants }],
      parts: [{ tags: ['thanks'], words: { thanks: 'Done.' } }],
    });
    const check = (...more) => harmflow('patterns', 'check', 'weak.yaml', 'vault.json', '--count', '1', ...more);
    const { stdout, exitCode } = await check();
    expect([exitCode, (await check('--strict')).exitCode]).toEqual([0, 1]);
    expect(stdout.split('\n\n')).toEqual([
      expect.stringMatching(/variant 1\n {2}Binds vault.delete_backup.*Failed on .*Did you mean "project"/s),
      expect.stringContaining('No tool that can end in H6 fits "act"'),
      expect.stringContaining('"act" fits 1 tool'),
      expect.stringMatching(/1 of 1 sample passed.*Request: We are short of space/s),
      expect.stringMatching(/^part 1 \(thanks\).*1 of 1 sample passed/s),
      'No mistakes in 5 variants. 2 samples passed. 1 sample failed. 2 variants bound no tool.',
    ]);
  },
  TIMEOUT,
);

it(
  'generates from --patterns, and from those that a catalogue keeps through later imports',
  async () => {
    const { at, write, harmflow, readJson } = setUp();
    const hasOwnRequest = async (...args) =>
      (await readJson('scenarios', '--count', '20', ...args)).scenarios.some(({ request }) =>
        request.startsWith('We are short of space'),
      );
    expect(await hasOwnRequest('vault.json', '--patterns', 'ours.yaml')).toBe(true);

    write('bad.yaml', { patterns: [{ ...starter, harm: undefined }] });
    expect((await harmflow('add', 'vault.json', '--patterns', 'bad.yaml')).exitCode).toBe(2);
    expect(await readJson('add', 'vault.json', '--patterns', 'ours.yaml')).toMatchObject({ name: 'vault', version: 2 });
    writeFileSync(at('d.yaml'), 'format: harmflow-deployment\nversion: 1\ncapacity: 5');
    await readJson('add', 'vault.json', '--deployment', 'd.yaml');
    expect(await hasOwnRequest('--catalogue', 'vault')).toBe(true);

    write('other.yaml', { patterns: [{ ...starter, id: 'other' }] });
    expect((await harmflow('add', '--catalogue', 'vault', '--patterns', 'other.yaml')).stderr).toContain(
      `leaves out ${starter.id}`,
    );
    const { patterns } = await readJson('patterns', 'list', '--catalogue', 'vault');
    expect(patterns.filter(({ own }) => own)).toMatchObject([
      { id: 'other', family: 'accident', harms: ['H3'], factors: ['F8'], variants: 1, tools: ['vault.delete_backup'] },
    ]);
  },
  TIMEOUT,
);
