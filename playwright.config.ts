import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium.mjs';
import { delayOptimiserInChildren } from './scripts/steps.mjs';

delayOptimiserInChildren();

// Some specs run scenarios in their own process.
process.env.HARMFLOW_ENGINES = join(import.meta.dirname, 'dist');

export default defineConfig({
  testDir: 'e2e',
  // Each has a browser and a server, which mostly wait for each other.
  workers: Math.min(availableParallelism(), 4),
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  // A test that passes only then is listed as flaky, and is still a fault to find.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    // Recording a trace slows every test. Run one that has failed with `--trace on`.
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium() },
  },
});
