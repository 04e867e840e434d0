import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, runTool } from './steps.mjs';

/** @param {string[]} names */
const onPath = (names) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

const findChromium = () => process.env.HARMFLOW_CHROMIUM || onPath(['chromium', 'chromium-browser']);

/**
 * The browser for the tests, installed if there is none.
 * @returns {string} its path, or nothing for Playwright's own
 */
export function ensureChromium() {
  const found = findChromium();
  if (found) return found;
  if (process.getuid?.() === 0 && onPath(['apt-get'])) {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', 'chromium'], { DEBIAN_FRONTEND: 'noninteractive' });
    return findChromium() ?? '';
  }
  runTool('@playwright/test', 'playwright', ['install', 'chromium']);
  return '';
}
