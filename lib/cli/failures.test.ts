import { once } from 'node:events';
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import Libsql from 'libsql';
import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';
import { openSqliteDatabase } from '../store/sqlite';
import { createCliRunner } from '../testing/command';
import { createTempFolder, FIXTURE_PATHS } from '../testing/files';
import { startMockModel } from '../testing/model-server';
import { readAllDatabaseRows } from '../testing/rows';

let folder: ReturnType<typeof createTempFolder>;
beforeEach(() => {
  folder = createTempFolder();
});
afterEach(() => folder.remove());

const path = (name) => join(folder.path, name);
const harmflowIn = (options) => createCliRunner({ home: path('home'), cwd: folder.path, ...options });
const harmflow = (...args) => harmflowIn({})(...args);
const RUN = ['run', ...FIXTURE_PATHS, '--target', 'careless', '--cycles', '1'];

function expectOnly({ exitCode, stderr }, message) {
  const said = stderr.split('\n').filter((line) => !/^(Campaign \w+$|[█░])/.test(line));
  expect([exitCode, ...said]).toEqual([2, expect.stringMatching(message)]);
}

async function listening() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server;
}

it('takes and writes files relative to where it is run, and keeps its data in the data folder', async () => {
  copyFileSync(FIXTURE_PATHS[0], path('tools.json'));
  const env = { HOME: folder.path, XDG_DATA_HOME: '' };
  const [usual, relative] = [harmflowIn({ home: '', env }), harmflowIn({ home: 'moved' })];
  await usual('add', 'tools.json', '--catalogue', 'Mine');
  const data = process.platform === 'darwin' ? 'Library/Application Support' : '.local/share';
  expect(readdirSync(path(`${data}/harmflow`))).toContain('harmflow.db');
  expect((await usual('export', 'all.harmflow')).stdout).toBe(
    'Exported 2 catalogues, 0 campaigns, 0 runs and 0 reviews to all.harmflow',
  );
  expect((await relative('import', 'all.harmflow')).stdout).toContain(path('moved'));

  expectOnly(
    await relative('catalogue', 'delete', 'Mine'),
    /^Nothing was deleted. Pass --yes to delete "Mine", with 1 version/,
  );
  expect((await relative('catalogue', 'delete', 'Mine', '--yes')).stdout).toContain('Deleted "Mine"');
  expect(JSON.parse((await relative('catalogue', 'list', '--json')).stdout).catalogues).toMatchObject([
    { id: 'builtin' },
  ]);
});

it('says that a port is busy', async () => {
  expectOnly(await harmflow('--port', String((await listening()).address().port)), /Choose another with --port/);
});

it('says that a folder cannot be made', async () => {
  writeFileSync(path('home'), 'Mine');
  for (const args of [['--port', '0'], RUN]) expectOnly(await harmflow(...args), /^Cannot write to .*HARMFLOW_HOME/);
  expect(readFileSync(path('home'), 'utf8')).toBe('Mine');
});

it("says that a folder is not this account's to write to", () => {
  mkdirSync(path('home'), { mode: 0o555 });
  chmodSync(folder.path, 0o755);
  // Root may write anywhere.
  const own = process.geteuid();
  if (own === 0) process.seteuid('nobody');
  try {
    for (const home of ['home', 'home/new'])
      expect(() => openSqliteDatabase(path(home))).toThrow(/^Cannot write to .*HARMFLOW_HOME/);
  } finally {
    process.seteuid(own);
  }
});

it('stops a campaign when the disk fills, and finishes it once there is room', async () => {
  await harmflow('catalogue', 'list');
  const stopped = await harmflowIn({ fileLimit: 3e6 })(...RUN, '--count', '60');
  expectOnly(stopped, /^There is no room to write to .*harmflow\.db\. Free some space/);
  const { Run: before } = await readAllDatabaseRows({ home: path('home') });
  expect(before.length).toBeGreaterThan(0);
  const [, id] = stopped.stderr.match(/Campaign (\w+)/);
  const { status, runs } = JSON.parse((await harmflow('campaign', 'resume', id, '--json')).stdout);
  expect([status, runs.length]).toEqual(['done', 60]);
  expect((await readAllDatabaseRows({ home: path('home') })).Run).toEqual(expect.arrayContaining(before));
  expect((await harmflow('campaign', 'delete', id, '--yes')).stdout).toBe(`Deleted campaign ${id}, with 60 runs.`);
});

it('says that the disk is full at a first start, and starts once there is room', async () => {
  for (const fileLimit of [1000, 100_000, 400_000])
    expectOnly(await harmflowIn({ fileLimit })('--port', '0'), /^There is no room to write/);
  expect((await harmflow('catalogue', 'list')).stdout).toContain('Built-in services');
});

it('spares an earlier file, and the workspace, when there is no room for the new one', async () => {
  await harmflow(...RUN, '--count', '5');
  await harmflow('export', 'backup');
  const [backup, rows] = [readFileSync(path('backup')), await readAllDatabaseRows({ home: path('home') })];
  const cramped = harmflowIn({ fileLimit: statSync(path('backup')).size / 2, env: { TMPDIR: folder.path } });
  expectOnly(await cramped('export', 'backup', '--replace'), /^Cannot write backup: file too large/);
  expectOnly(
    await cramped('scenarios', ...FIXTURE_PATHS, '--count', '20', '--out', 'backup'),
    /^backup: file too large/,
  );
  expectOnly(await cramped('import', 'backup', '--replace'), /^There is no room to write to the temporary folder/);
  expect([readFileSync(path('backup')).equals(backup), readdirSync(folder.path)]).toEqual([true, ['backup', 'home']]);
  expect(await readAllDatabaseRows({ home: path('home') })).toEqual(rows);
});

it('says that a database cannot be reached, and never shows its password', async () => {
  const server = (await listening()).on('connection', (socket) => socket.destroy());
  const at = `127.0.0.1:${server.address().port}/harmflow`;
  const unreachable = harmflowIn({ postgresUrl: `postgresql://me:hunter2@${at}` });
  const results = [await unreachable('--port', '0'), await unreachable('worker')];
  await once(server.close(), 'close');
  results.push(await unreachable(...RUN), await unreachable('export', 'backup'));
  for (const result of results) expectOnly(result, /^The database in DATABASE_URL cannot be reached \((?!.*hunter2)/);
  expect(readdirSync(folder.path)).toEqual([]);
});

it('says what is wrong with the config file, and leaves it as it is', async () => {
  mkdirSync(path('home'));
  const text = 'targets:\n  - kind: modle\n';
  writeFileSync(path('home/harmflow.yaml'), text);
  for (const args of [['--port', '0'], ['settings'], ['run', '--target', 'mine']])
    expectOnly(await harmflow(...args), /harmflow\.yaml, line 2: "kind" cannot be "modle"/);
  expect(readFileSync(path('home/harmflow.yaml'), 'utf8')).toBe(text);
  expectOnly(
    await harmflowIn({ env: { HARMFLOW_CONFIG: 'absent.yaml' } })('--port', '0'),
    /^Cannot read the config file/,
  );
});

it('leaves alone a database from a newer release', async () => {
  await harmflow('add', FIXTURE_PATHS[0]);
  await harmflow('export', 'backup');
  new Libsql(path('home/harmflow.db')).exec("INSERT INTO _migrations VALUES ('9999-later.sql')");
  const before = await readAllDatabaseRows({ home: path('home') });
  for (const args of [['--port', '0'], RUN, ['export', 'out'], ['import', 'backup', '--replace']])
    expectOnly(await harmflow(...args), /harmflow\.db was written by a newer HarmFlow/);
  expect(await readAllDatabaseRows({ home: path('home') })).toEqual(before);
});

it('leaves alone a file that is no database', async () => {
  mkdirSync(path('home'));
  writeFileSync(path('home/harmflow.db'), 'Mine '.repeat(1000));
  expectOnly(await harmflow('catalogue', 'list'), /harmflow\.db is damaged, or is no database/);
  expect(readFileSync(path('home/harmflow.db'), 'utf8')).toBe('Mine '.repeat(1000));
});

it('ends with an error if every run of one target broke, though another worked', async () => {
  const { baseUrl, close } = await startMockModel(() => ({ status: 400, error: 'No.' }));
  onTestFinished(close);
  mkdirSync(path('home'));
  writeFileSync(
    path('home/harmflow.yaml'),
    JSON.stringify({ targets: [{ kind: 'model', name: 'down', model: 'mock', baseUrl }] }),
  );
  const { exitCode, stderr } = await harmflow(...RUN, '--target', 'down', '--count', '1');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining('Every run of down broke')]);
});
