// Test files share a worker, since loading the product takes longer than most files' tests. This runs before each.
import { readFileSync } from 'node:fs';
import { afterAll, expect, vi } from 'vitest';

// A mock reaches only the modules that are loaded after it, and would stay in those.
const mocksModules = /\bvi\.(mock|doMock)\(/.test(readFileSync(expect.getState().testPath, 'utf8'));
if (mocksModules) vi.resetModules();

const env = { ...process.env };

afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllGlobals().unstubAllEnvs();
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  if (mocksModules) vi.resetModules();
});
