import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundlePrograms } from './bundle.mjs';
import { once, root, run, runTool } from './steps.mjs';
import { copyWebApp } from './web.mjs';
import '../bin/node-version.mjs';

const SOURCES = [
  'app',
  'components',
  'lib',
  'patterns',
  'prisma',
  'public',
  'scripts',
  'next.config.ts',
  'proxy.ts',
  'instrumentation.ts',
  'instrumentation-client.ts',
  'postcss.config.mjs',
];

const PROVIDERS = ['sqlite', 'postgresql'];

/**
 * @param {string} provider
 * @param {string} schema the one that is edited by hand
 */
export const schemaFor = (provider, schema) =>
  schema.replace('provider = "sqlite"', `provider = "${provider}"`).replace(/output +=.*/, `output = "${provider}"`);

function install() {
  // No dependency needs its install script, and Prisma's would download an engine that is never used.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'];
  // Under `prepare`, npm hands down the flags of `npm install --global` or `npm pack --dry-run`.
  args.push('--global=false', '--location=project', '--dry-run=false');
  const npm = process.env.npm_execpath;
  return once('Installing dependencies', 'node_modules/.harmflow-stamp', ['package-lock.json'], () =>
    npm ? run(process.execPath, [npm, ...args]) : run('npm', args),
  );
}

/** Writes Prisma's clients, and gathers the migrations into a module so that the built product needs no loose files. */
export async function generate() {
  await install();
  await once('Generating the database clients', 'lib/store/generated/stamp', ['prisma', 'package-lock.json'], () => {
    const generated = join(root, 'lib/store/generated');
    rmSync(generated, { recursive: true, force: true });
    mkdirSync(generated);
    const migrations = PROVIDERS.map((provider) => {
      const schema = join(generated, `${provider}.prisma`);
      writeFileSync(schema, schemaFor(provider, readFileSync(join(root, 'prisma/schema.prisma'), 'utf8')));
      // Any existing file will do for the engine, which `generate` wants to find and never runs.
      const engine = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
      runTool('prisma', 'prisma', ['generate', '--no-hints', '--schema', schema], engine);
      const folder = join(root, 'prisma/migrations', provider);
      const names = readdirSync(folder).filter((name) => name.endsWith('.sql'));
      return [provider, names.sort().map((name) => ({ name, sql: readFileSync(join(folder, name), 'utf8') }))];
    });
    writeFileSync(join(generated, 'migrations.json'), JSON.stringify(Object.fromEntries(migrations)));
  });
}

/** Making an empty PostgreSQL database takes seconds, so each engine starts from this one. */
async function copyEmptyDatabase() {
  const path = 'node_modules/.cache/harmflow/postgres.tgz';
  await once('Making the empty database', `${path}.stamp`, ['package-lock.json', 'scripts/empty-database.mjs'], () =>
    run(process.execPath, ['scripts/empty-database.mjs', path]),
  );
  copyFileSync(join(root, path), join(root, 'dist/postgres.tgz'));
}

async function gatherPatterns() {
  const { parse } = await import('yaml');
  const names = readdirSync(join(root, 'patterns')).filter((name) => name.endsWith('.yaml'));
  const files = names.sort().map((name) => parse(readFileSync(join(root, 'patterns', name), 'utf8')));
  writeFileSync(join(root, 'dist/patterns.json'), JSON.stringify(files));
}

/** The script uses the product's TypeScript, so it is bundled first. */
async function writePrebuiltValues() {
  const [dist, { build }] = [join(root, 'dist'), await import('esbuild')];
  const [outfile, entryPoints] = [join(dist, 'prebuild.mjs'), [join(root, 'scripts/prebuild.ts')]];
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  run(process.execPath, [outfile, join(dist, 'prebuilt')], { HARMFLOW_ENGINES: dist, HARMFLOW_PREBUILT: '' });
  rmSync(outfile);
}

/** The command line, and the engines that it and the web app start. */
export async function buildCli() {
  await bundlePrograms({
    cli: 'lib/cli/main.ts',
    'background-worker': 'lib/workspace/background/worker.ts',
    'shell-worker': 'lib/sandbox/engines/shell-worker.ts',
    'sql-worker': 'lib/sandbox/engines/sql-worker.ts',
  });
  await copyEmptyDatabase();
  await gatherPatterns();
  await writePrebuiltValues();
}

export async function build() {
  await generate();
  await once('Building', 'dist/stamp', [...SOURCES, 'package-lock.json'], async () => {
    runTool('next', 'next', ['build']);
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    copyWebApp(join(root, 'dist/web'));
    await buildCli();
  });
}
