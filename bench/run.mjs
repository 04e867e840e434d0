import { join } from 'node:path';
import { install } from '../scripts/prepare.mjs';
import { root, run } from '../scripts/steps.mjs';

await install();
const { build } = await import('esbuild');
const outfile = join(root, 'node_modules/.cache/harmflow/bench.mjs');
await build({
  entryPoints: [join(root, 'bench/graph.ts')],
  outfile,
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
});
run(process.execPath, [outfile]);
