import { installWithApt, onPath, runTool } from './steps.mjs';

const findChromium = () => process.env.HARMFLOW_CHROMIUM || onPath(['chromium', 'chromium-browser']);

/**
 * The browser for the tests, installed if there is none.
 * @returns {string} its path, or nothing for Playwright's own
 */
export function ensureChromium() {
  const found = findChromium();
  if (found) return found;
  if (installWithApt('chromium')) return findChromium() ?? '';
  runTool('@playwright/test', 'playwright', ['install', 'chromium']);
  return '';
}
