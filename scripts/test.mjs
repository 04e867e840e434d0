import { ensureChromium } from './chromium.mjs';
import { findPostgres } from './postgres.mjs';
import { build, generate } from './prepare.mjs';
import { findTool, runTogether, runTool } from './steps.mjs';

/** @type {string[]} */
const times = [];
process.on('exit', () => console.log(['', ...times, describeTime('In all', 0)].join('\n')));

/** @param {string} label @param {number} start */
const describeTime = (label, start) => `${((performance.now() - start) / 1000).toFixed(0).padStart(5)} s  ${label}`;

/** @param {string} label @param {() => unknown} step */
async function timed(label, step) {
  const start = performance.now();
  await step();
  times.push(describeTime(label, start));
}

/** @param {string[]} args */
const runPlaywright = (...args) =>
  runTool('@playwright/test', 'playwright', ['test', ...args], { HARMFLOW_CHROMIUM: ensureChromium() });

if (process.argv.includes('--install')) {
  await timed('Install and build', build);
  await timed('Tests of the package', () => runPlaywright('--grep', '@install'));
} else if (process.argv.includes('--postgres')) {
  await timed('Install and build', build);
  await timed('Unit tests on PostgreSQL', () =>
    runTool('vitest', 'vitest', ['run', '--project', 'postgres'], { HARMFLOW_ALL_ON_POSTGRES: '1' }),
  );
} else {
  const systemPackages = runTogether(['scripts/system-packages.mjs']);
  await timed('Install', generate);
  await timed('Build, lint, layers and unused code', () =>
    runTogether(
      ['scripts/build.mjs'],
      [findTool('@biomejs/biome', 'biome'), 'check', '--error-on-warnings'],
      [findTool('dependency-cruiser', 'depcruise'), 'app', 'components', 'lib'],
      [findTool('knip', 'knip'), '--no-progress'],
    ),
  );
  await timed('Waiting for Chromium and PostgreSQL to be installed', () => systemPackages);
  if (!findPostgres()) {
    console.error('PostgreSQL is not installed, so the tests that need it cannot run.');
    if (process.env.CI) process.exit(1);
  }
  // The types include those that the build writes for the routes. Alone, their check would leave the other cores idle.
  await timed('Types and unit tests', () =>
    runTogether([findTool('typescript', 'tsc')], [findTool('vitest', 'vitest'), 'run']),
  );
  await timed('Browser tests', () => runPlaywright('--grep-invert', '@install'));
}
