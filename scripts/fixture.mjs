// Keeps a small workspace as this release stores it, for later releases' tests to open.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { findPostgres, startPostgres } from './postgres.mjs';
import { buildCli, generate } from './prepare.mjs';
import { root } from './steps.mjs';

await generate();
await buildCli();
process.env.HARMFLOW_ENGINES = join(root, 'dist');
const [{ build }, { default: Libsql }] = await Promise.all([import('esbuild'), import('libsql')]);
const outfile = join(root, 'node_modules/.cache/harmflow/fixture.mjs');
const entryPoints = [join(root, 'scripts/fixture-workspace.ts')];
await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
/** @type {typeof import('./fixture-workspace')} */
const { fill, exportWorkspace } = await import(pathToFileURL(outfile).href);

const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const folder = join(root, 'lib/testing/releases', version);
const tools = join(root, 'lib/testing/fixtures');
const postgres = await startPostgres();
const home = mkdtempSync(join(tmpdir(), 'harmflow-fixture-'));
try {
  mkdirSync(folder, { recursive: true });
  await fill({ home }, tools);
  await exportWorkspace({ home }, join(folder, 'export.harmflow'), true);
  // The latest writes may be in a log beside the file.
  new Libsql(join(home, 'harmflow.db')).prepare('VACUUM INTO ?').run(join(home, 'whole.db'));
  writeFileSync(join(folder, 'sqlite.db.gz'), gzipSync(readFileSync(join(home, 'whole.db'))));

  await fill({ home, postgresUrl: postgres.url }, tools);
  const program = join(dirname(findPostgres() ?? ''), 'pg_dump');
  const dump = execFileSync(program, ['--inserts', '--no-owner', postgres.url], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  // Only psql knows these two commands.
  writeFileSync(join(folder, 'postgresql.sql.gz'), gzipSync(dump.replace(/^\\(un)?restrict .*$/gm, '')));
  console.log(`Wrote ${folder}`);
} finally {
  postgres.stop();
  rmSync(home, { recursive: true, force: true });
}
