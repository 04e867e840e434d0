import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once, root, run, runTool } from './steps.mjs';

const SOURCES = [
  'app',
  'components',
  'lib',
  'prisma',
  'public',
  'scripts',
  'next.config.ts',
  'proxy.ts',
  'postcss.config.mjs',
];

export function install() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`HarmFlow needs Node 20.19 or newer, and this is ${process.version}.`);
    process.exit(2);
  }
  // No dependency needs its install script, and Prisma's would download an engine that is never used.
  const args = ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error'];
  const npm = process.env.npm_execpath;
  return once('Installing dependencies', 'node_modules/.harmflow-stamp', ['package-lock.json'], () =>
    npm ? run(process.execPath, [npm, ...args]) : run('npm', args),
  );
}

/** Writes Prisma's client, and gathers the migrations into a module so that the built product needs no loose files. */
export async function generate() {
  await install();
  await once('Generating the database client', 'lib/store/generated/stamp', ['prisma', 'package-lock.json'], () => {
    // Any existing file will do for the engine, which `generate` wants to find and never runs.
    runTool('prisma', 'prisma', ['generate', '--no-hints'], { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath });
    const folder = join(root, 'prisma/migrations');
    const migrations = readdirSync(folder)
      .filter((name) => name.endsWith('.sql'))
      .sort()
      .map((name) => ({ name, sql: readFileSync(join(folder, name), 'utf8') }));
    writeFileSync(join(root, 'lib/store/generated/migrations.json'), JSON.stringify(migrations));
  });
}

export async function buildCli() {
  const esbuild = await import('esbuild');
  await esbuild.build({
    absWorkingDir: root,
    entryPoints: { cli: 'lib/cli/main.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    // What is imported on demand stays in files of its own, and so do the packages that it needs.
    splitting: true,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
}

export async function build() {
  await generate();
  await once('Building', 'dist/stamp', [...SOURCES, 'package-lock.json'], async () => {
    runTool('next', 'next', ['build']);
    const web = join(root, 'dist/web');
    rmSync(join(root, 'dist'), { recursive: true, force: true });
    cpSync(join(root, '.next/standalone'), web, { recursive: true, dereference: true });
    cpSync(join(root, '.next/static'), join(web, '.next/static'), { recursive: true });
    cpSync(join(root, 'public'), join(web, 'public'), { recursive: true });
    await buildCli();
  });
}
