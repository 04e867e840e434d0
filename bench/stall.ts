import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { openWorkspace } from '../lib/workspace/open';
import { createSyntheticCatalogue } from './catalogue';
import { computeMedian, reportMeasurement } from './measure';
import { measureLoadTime, withServedApp } from './served-app';
import { CARELESS_TARGET, runTimedCampaign } from './stage';

const CHEAP_PAGE = '/settings';
const PROBE_GAP_MS = 50;
const WARM_UP_MS = 3000;
const IDLE_MS = 5000;
const MAX_RATIO = 5;

type Probe = (work: () => Promise<unknown>) => Promise<number[]>;

/** Returns a function that asks for the cheap page again and again during some work, and gives each answer's time. */
async function createProbe(page: Page, address: string): Promise<Probe> {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  return async (work) => {
    let isOver = false;
    const working = work().finally(() => {
      isOver = true;
    });
    const times: number[] = [];
    while (!isOver) {
      const start = performance.now();
      const response = await fetch(address + CHEAP_PAGE, { headers: { cookie }, redirect: 'manual' });
      await response.text();
      if (!response.ok) throw new Error(`The cheap page answered with status ${response.status}.`);
      times.push(performance.now() - start);
      await sleep(PROBE_GAP_MS);
    }
    await working;
    return times;
  };
}

type Measure = (name: string, work: () => Promise<unknown>) => Promise<void>;

/** Starts the app, learns the cheap page's idle time, and lets `work` measure against it. */
function withNewStart(
  home: string,
  work: (page: Page, address: string, measure: Measure) => Promise<void>,
): Promise<void> {
  return withServedApp(home, async (page, address) => {
    const probe = await createProbe(page, address);
    await probe(() => sleep(WARM_UP_MS));
    const times = await probe(() => sleep(IDLE_MS));
    const idle = computeMedian(times);
    reportMeasurement('A cheap page when idle, at the median', idle, 'ms');
    reportMeasurement('Its slowest answer when idle', Math.max(...times) / idle, 'times');
    await work(page, address, async (name, heavy) => {
      const start = performance.now();
      const during = await probe(heavy);
      const detail = `${during.length} answers in ${((performance.now() - start) / 1000).toFixed(1)} s`;
      reportMeasurement(`Its slowest during ${name} (${detail})`, Math.max(...during) / idle, 'times', MAX_RATIO);
    });
  });
}

function writeToolFiles(folder: string): string[] {
  mkdirSync(folder);
  return createSyntheticCatalogue(10_000).map(({ name, tools }) => {
    const list = tools.map(({ name, description, inputSchema, outputSchema }) => ({
      name,
      description,
      inputSchema,
      outputSchema,
    }));
    writeFileSync(join(folder, `${name}.json`), JSON.stringify({ tools: list }));
    return join(folder, `${name}.json`);
  });
}

const folder = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
const home = join(folder, 'home');
const files = writeToolFiles(join(folder, 'tools'));
const workspace = await openWorkspace({ home });
const { id: large } = await runTimedCampaign(workspace, CARELESS_TARGET, { count: 250, repeats: 10 });
await workspace.close();

let catalogue = '';
await withNewStart(home, async (page, address, measure) => {
  const click = (name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();
  await page.goto(`${address}/campaigns/new`, { waitUntil: 'networkidle' });
  await page.getByRole('checkbox', { name: /^careless/ }).check();
  await page.getByLabel('Scenarios', { exact: true }).last().fill('250');
  await measure('a dry campaign of 250 runs, watched on its page', async () => {
    await page.getByRole('button', { name: /^Start/ }).click();
    await page.getByText('Done', { exact: true }).waitFor();
  });

  await page.goto(`${address}/catalogue`, { waitUntil: 'networkidle' });
  await click('Import tools');
  await page.getByLabel('Tool lists').setInputFiles(files);
  await page.getByRole('dialog').getByLabel('Catalogue').fill('Large');
  await measure('the import of 10,000 tools', async () => {
    await click('Continue');
    await click('Import');
    await page.getByRole('heading', { name: 'Large' }).waitFor();
  });
  catalogue = new URL(page.url()).searchParams.get('catalogue') ?? '';
});

await withNewStart(home, (page, address, measure) =>
  measure('the first opening of 10,000 tools', () => measureLoadTime(page, `${address}/?catalogue=${catalogue}`)),
);
await withNewStart(home, (page, address, measure) =>
  measure('the first campaign page of 2,500 runs', async () => {
    await page.goto(`${address}/campaigns/${large}`);
    await page.getByRole('link', { name: 'All runs' }).waitFor();
  }),
);
await withNewStart(home, (page, address, measure) =>
  measure('the first report of 2,500 runs, and its download', async () => {
    await page.goto(`${address}/reports/${large}`);
    const response = await page.request.get(`${address}/api/reports/${large}`);
    if (!response.ok()) throw new Error(`The report answered with status ${response.status()}.`);
  }),
);
rmSync(folder, { recursive: true, force: true });
