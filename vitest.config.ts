import { join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { findPostgres } from './scripts/postgres.mjs';
import { delayOptimiserInChildren } from './scripts/steps.mjs';

delayOptimiserInChildren();

const shared = {
  testTimeout: 120_000,
  hookTimeout: 60_000,
  env: {
    // No test may reach a database or a proxy that the developer has named.
    DATABASE_URL: '',
    ...Object.fromEntries(['HTTP_PROXY', 'HTTPS_PROXY', 'http_proxy', 'https_proxy'].map((name) => [name, ''])),
    // Given no credentials, the clouds' libraries would ask the machine's metadata service for some.
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    HARMFLOW_TOKEN: '',
    HARMFLOW_ENGINES: join(import.meta.dirname, 'dist'),
  },
  isolate: false,
  setupFiles: 'lib/testing/reset-worker.ts',
};

const NEED_POSTGRES = [
  'lib/workspace/processes/outages.test.ts',
  'lib/store/postgres.test.ts',
  'lib/sandbox/backends/sql/real-database.test.ts',
];

const onPostgres = {
  ...shared,
  name: 'postgres',
  // By default, only where the two databases differ most: the store, the queue, crashes, and moving or deleting data.
  include: process.env.HARMFLOW_ALL_ON_POSTGRES
    ? ['lib/{store,jobs,workspace}/**/*.test.ts', 'lib/cli/crashes.test.ts']
    : [
        'lib/{store,jobs}/*.test.ts',
        'lib/workspace/{scheduler,processes,data}/*.test.ts',
        'lib/workspace/gateway/{pins,questions,retention}.test.ts',
        'lib/workspace/{catalogues/analysis,review/review,workspace}.test.ts',
        'lib/cli/crashes.test.ts',
        ...NEED_POSTGRES,
      ],
  exclude: ['lib/store/sqlite.test.ts'],
  globalSetup: 'lib/testing/postgres-setup.ts',
};

export default defineConfig({
  test: {
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: '100%',
    projects: [
      { test: { ...shared, name: 'sqlite', include: ['lib/**/*.test.ts'], exclude: NEED_POSTGRES } },
      ...(findPostgres() ? [{ test: onPostgres }] : []),
    ],
  },
});
