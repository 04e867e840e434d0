import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, it } from 'vitest';
import { CLI_BIN_PATH, createTempFolder, FIXTURE_PATHS } from '../testing/files';
import { appendToPrivateFile, writeFileAtomically } from './files';

const folder = createTempFolder();
afterAll(folder.remove);
const at = (name) => join(folder.path, name);
const found = (name) => [readFileSync(at(name), 'utf8'), statSync(at(name)).mode & 0o777];

function writeOpenFile(name) {
  writeFileSync(at(name), 'old ');
  chmodSync(at(name), 0o644);
}

it('writes for the owner alone, also over a file that others could read, or through a link', () => {
  for (const name of ['existing', 'linked', 'log']) writeOpenFile(name);
  symlinkSync(at('linked'), at('link'));
  for (const name of ['fresh', 'existing', 'link']) writeFileAtomically(at(name), 'new');
  for (const name of ['fresh log', 'log']) appendToPrivateFile(at(name), 'new');
  for (const name of ['fresh', 'existing', 'linked', 'fresh log']) expect(found(name), name).toEqual(['new', 0o600]);
  expect([found('log'), lstatSync(at('link')).isSymbolicLink()]).toEqual([['old new', 0o600], true]);
  expect(readdirSync(folder.path).filter((name) => name.endsWith('.part'))).toEqual([]);
});

it('writes to a pipe, and leaves it a pipe', async () => {
  await execa('mkfifo', [at('pipe')]);
  const reader = execa('cat', [at('pipe')]);
  writeFileAtomically(at('pipe'), 'through');
  expect([(await reader).stdout, statSync(at('pipe')).isFIFO()]).toEqual(['through', true]);
});

it('adds to what the shell has opened, and neither replaces it nor changes its mode', async () => {
  for (const name of ['stdout', 'third']) writeOpenFile(name);
  const command = [
    CLI_BIN_PATH,
    'scenarios',
    ...FIXTURE_PATHS,
    '--count',
    '1',
    '--out',
    '/dev/stdout',
    '--out-recipes',
    '/dev/fd/3',
  ];
  await execa('sh', ['-c', '"$@" >> stdout 3>> third', 'sh', process.execPath, ...command], {
    cwd: folder.path,
    env: { HARMFLOW_HOME: at('home') },
  });
  expect(found('stdout')).toEqual([expect.stringMatching(/^old .*harmflow-scenarios/s), 0o644]);
  expect(found('third')).toEqual([expect.stringMatching(/^old .*harmflow-recipes/s), 0o644]);
});
