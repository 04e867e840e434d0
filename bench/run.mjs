import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ensureChromium } from '../scripts/chromium.mjs';
import { build as buildApp, buildCli, generate } from '../scripts/prepare.mjs';
import { root } from '../scripts/steps.mjs';

const ALL = [
  'graph',
  'importers',
  'audit',
  'scenarios',
  'shallow',
  'search',
  'choke',
  'policies',
  'enforcer',
  'gateway',
  'rules',
  'engines',
  'campaigns',
  'cache',
  'storage',
  'memory',
  'replies',
  'browser',
  'stall',
];
const NEED_A_BUILD = ['campaigns', 'memory', 'replies', 'browser', 'stall'];

const names = process.argv.length > 2 ? process.argv.slice(2) : ALL;
await (names.some((name) => NEED_A_BUILD.includes(name)) ? buildApp() : generate().then(buildCli));
process.env.HARMFLOW_ENGINES = join(root, 'dist');
if (names.includes('browser') || names.includes('stall')) process.env.HARMFLOW_CHROMIUM = ensureChromium();
const { build } = await import('esbuild');
// Each has a process of its own, so that none is warmed up by another, and one that falls short stops no other.
for (const name of names) {
  const outfile = join(root, `node_modules/.cache/harmflow/bench-${name}.mjs`);
  await build({
    entryPoints: [join(root, `bench/${name}.ts`)],
    outfile,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
  });
  if (spawnSync(process.execPath, [outfile], { cwd: root, stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
