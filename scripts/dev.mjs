import { generate } from './prepare.mjs';
import { runTool } from './steps.mjs';

await generate();
runTool('next', 'next', ['dev', '--hostname', '127.0.0.1', ...process.argv.slice(2)]);
