import { defineConfig } from 'vitest/config';
import { findPostgres } from './scripts/postgres.mjs';

// No test may reach a database that the developer has named.
const shared = { testTimeout: 120_000, hookTimeout: 60_000, env: { DATABASE_URL: '', HARMFLOW_TOKEN: '' } };

const onPostgres = {
  ...shared,
  name: 'postgres',
  include: ['lib/{store,jobs,workspace}/*.test.ts', 'lib/cli/crashes.test.ts'],
  exclude: ['lib/store/sqlite.test.ts'],
  globalSetup: 'lib/testing/postgres-setup.ts',
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'sqlite', include: ['lib/**/*.test.ts'], exclude: ['lib/store/postgres.test.ts'] } },
      ...(findPostgres() ? [{ test: onPostgres }] : []),
    ],
  },
});
