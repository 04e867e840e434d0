import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium, type Page } from '@playwright/test';

async function readPrintedAddress(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const printed = line.match(/^HarmFlow is at (.*)/)?.[1];
    if (printed) return printed;
  }
  throw new Error('The server did not start.');
}

/** Starts the built app on a data folder, and gives `work` a signed-in page and the app's origin. */
export async function withServedApp(home: string, work: (page: Page, address: string) => Promise<void>): Promise<void> {
  const server = spawn(process.execPath, ['bin/harmflow.mjs', '--port', '0'], {
    env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const browser = await chromium.launch({ executablePath: process.env.HARMFLOW_CHROMIUM || undefined });
  try {
    const printed = await readPrintedAddress(server.stdout);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(300_000);
    await page.goto(`${printed}/settings`);
    await work(page, new URL(printed).origin);
  } finally {
    await browser.close();
    server.kill();
    await once(server.stdout.resume(), 'close');
  }
}

type Canvas = Element & { _cyreg?: { cy: { nodes(): unknown[] } } };

/** By the page's own clock: from the start of its load until its graph is drawn. */
export async function measureLoadTime(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    () => document.querySelector<Canvas>('#canvas')?._cyreg?.cy.nodes().length && performance.now(),
  );
  return Number(await drawn.jsonValue());
}
