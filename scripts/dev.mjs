import { join } from 'node:path';
import { buildCli, generate } from './prepare.mjs';
import { root, runTool } from './steps.mjs';

await generate();
await buildCli();
process.env.HARMFLOW_ENGINES = join(root, 'dist');
runTool('next', 'next', ['dev', '--hostname', '127.0.0.1', ...process.argv.slice(2)]);
