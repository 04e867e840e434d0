#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import './node-version.mjs';

const cli = new URL('../dist/cli.mjs', import.meta.url);
if (existsSync(cli)) {
  process.env.HARMFLOW_ENGINES = fileURLToPath(new URL('.', cli));
  process.env.HARMFLOW_PREBUILT = fileURLToPath(new URL('prebuilt', cli));
  await import(cli.href);
} else {
  console.error('HarmFlow is not built yet. Run `npm run build` in its folder.');
  process.exitCode = 2;
}
