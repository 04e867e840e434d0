import { ensureChromium } from './chromium.mjs';
import { ensurePostgres } from './postgres.mjs';
import { build } from './prepare.mjs';
import { runTool } from './steps.mjs';

await build();
runTool('@biomejs/biome', 'biome', ['check', '--error-on-warnings']);
runTool('typescript', 'tsc', []);
runTool('dependency-cruiser', 'depcruise', ['app', 'components', 'lib']);
if (!ensurePostgres()) {
  console.error('PostgreSQL is not installed, so the tests that need it cannot run.');
  if (process.env.CI) process.exit(1);
}
runTool('vitest', 'vitest', ['run']);
runTool('@playwright/test', 'playwright', ['test'], { HARMFLOW_CHROMIUM: ensureChromium() });
