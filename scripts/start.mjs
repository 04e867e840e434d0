import { build } from './prepare.mjs';

await build();
// npm moves to the project's folder, and file names on the command line are relative to where the user was.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../bin/harmflow.mjs', import.meta.url).href);
