import { defineConfig } from 'vitest/config';
import { findPostgres } from './scripts/postgres.mjs';

const shared = {
  testTimeout: 120_000,
  hookTimeout: 60_000,
  // No test may reach a database that the developer has named.
  env: { DATABASE_URL: '', HARMFLOW_TOKEN: '' },
  isolate: false,
  setupFiles: 'lib/testing/reset-worker.ts',
};

const onPostgres = {
  ...shared,
  name: 'postgres',
  include: ['lib/{store,jobs,workspace}/*.test.ts', 'lib/cli/crashes.test.ts'],
  // Those of the workspace here are about the config file and deployments, and not about what is stored.
  exclude: ['lib/store/sqlite.test.ts', 'lib/workspace/{settings,config-only,deployment}.test.ts'],
  globalSetup: 'lib/testing/postgres-setup.ts',
};

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: '100%',
    projects: [
      { test: { ...shared, name: 'sqlite', include: ['lib/**/*.test.ts'], exclude: ['lib/store/postgres.test.ts'] } },
      ...(findPostgres() ? [{ test: onPostgres }] : []),
    ],
  },
});
