import { ensureChromium } from './chromium.mjs';
import { build } from './prepare.mjs';
import { runTool } from './steps.mjs';

await build();
runTool('@biomejs/biome', 'biome', ['check', '--error-on-warnings']);
runTool('typescript', 'tsc', []);
runTool('dependency-cruiser', 'depcruise', ['app', 'components', 'lib']);
runTool('vitest', 'vitest', ['run']);
runTool('@playwright/test', 'playwright', ['test'], { HARMFLOW_CHROMIUM: ensureChromium() });
