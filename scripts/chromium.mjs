import { installWithApt, onPath, runTool } from './steps.mjs';

export const CHROMIUM_PACKAGES = ['chromium-headless-shell', 'fonts-liberation'];

/** The headless shell comes first. It is what Playwright itself would use, and is lighter than the whole browser. */
export const findChromium = () =>
  process.env.HARMFLOW_CHROMIUM || onPath(['chromium-headless-shell']) || onPath(['chromium', 'chromium-browser']);

/**
 * The browser for the tests, installed if there is none.
 * @returns {string} its path, or nothing for Playwright's own
 */
export function ensureChromium() {
  const found = findChromium();
  if (found) return found;
  if (installWithApt(...CHROMIUM_PACKAGES)) return findChromium() ?? '';
  runTool('@playwright/test', 'playwright', ['install', 'chromium']);
  return '';
}
