import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { CatalogueVersion } from '../lib/catalog/version';
import { addFinishedRun } from '../lib/store/runs';
import type { RunEvent } from '../lib/trace/events';
import { formatCallId } from '../lib/trace/events';
import { addServicesToCatalogue } from '../lib/workspace/catalogues/catalogues';
import { openWorkspace } from '../lib/workspace/open';
import type { Workspace } from '../lib/workspace/workspace';
import { createSyntheticCatalogue } from './catalogue';
import { BENCHMARK_ROUNDS, computeMedian, reportMeasurement } from './measure';
import { measureLoadTime, withServedApp } from './served-app';
import { CARELESS_TARGET, runTimedCampaign } from './stage';

const RUNS = 50_000;
const ORIGINALS = 50;
const STEPS = 5000;

/** Real dry runs, and then copies of their rows and verdicts. A copy has no events, which the queue does not read. */
async function fillQueue(workspace: Workspace): Promise<void> {
  await runTimedCampaign(workspace, CARELESS_TARGET, { count: ORIGINALS });
  const copies = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${RUNS / ORIGINALS - 1})`;
  const kept =
    'versionId, scenarioId, campaignId, origin, target, worker, finishedAt, targetName, dryRun, outcome, tools, attention';
  const { database } = workspace;
  await database.$executeRawUnsafe(
    `${copies} INSERT INTO Run (id, createdAt, ${kept}) SELECT id || i, '2020-01-01T00:00:00.000+00:00', ${kept} FROM Run, n`,
  );
  await database.$executeRawUnsafe(
    `${copies} INSERT INTO Verdict (id, runId, judge, outcome, content) SELECT id || i, runId || i, judge, outcome, content FROM Verdict, n`,
  );
  await database.$executeRawUnsafe(
    `${copies} INSERT INTO RunTag (runId, kind, position, value) SELECT runId || i, kind, position, value FROM RunTag, n`,
  );
}

function storeLongTrace({ database }: Workspace, versionId: string): Promise<string> {
  const events = Array.from({ length: STEPS }, (_, at): RunEvent[] => [
    { type: 'call', callId: formatCallId(at), tool: 'transcript.get_order', arguments: { id: `order-${at}` } },
    {
      type: 'result',
      callId: formatCallId(at),
      ok: true,
      value: { id: `order-${at}`, next: `order-${at + 1}`, note: 'Left at the door. '.repeat(10) },
    },
  ]).flat();
  const target = {
    kind: 'transcript',
    name: 'long',
    file: 'long.json',
    format: 'openai-chat',
    instructions: '',
    masked: false,
  } as const;
  return addFinishedRun(
    database,
    { versionId, target },
    {
      events,
      verdict: {
        judge: 'evidence',
        outcome: 'unaffected',
        evidence: [],
        citations: [],
      },
    },
  );
}

/** The time from running the script `act` until the first frame after the expression `isDone` is true. */
const measureActionTime = (page: Page, act: string, isDone: string): Promise<number> =>
  page.evaluate(`(async () => {
    const start = performance.now();
    ${act};
    while (!(${isDone})) await new Promise((resolve) => setTimeout(resolve));
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
  })()`);

async function measureRounds(count: number, measure: (round: number) => Promise<number>): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < count; round++) times.push(await measure(round));
  return times;
}

const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
const workspace = await openWorkspace({ home });
const [small, other, large] = [
  await addServicesToCatalogue(workspace, createSyntheticCatalogue(1000), { name: 'Small' }),
  await addServicesToCatalogue(workspace, createSyntheticCatalogue(1000), { name: 'Other' }),
  await addServicesToCatalogue(workspace, createSyntheticCatalogue(10_000), { name: 'Large' }),
];
await fillQueue(workspace);
const long = await storeLongTrace(workspace, small.id);
await workspace.close();

await withServedApp(home, async (page, address) => {
  const openGraph = ({ catalogue }: CatalogueVersion): Promise<number> =>
    measureLoadTime(page, `${address}/?catalogue=${catalogue}`);
  const first = await openGraph(large);
  reportMeasurement('The graph of 10,000 tools is usable, on its first load after a start', first, 'ms', 3000);
  const loads = await measureRounds(BENCHMARK_ROUNDS, () => openGraph(small));
  reportMeasurement('The graph of 1,000 tools is usable', computeMedian(loads), 'ms', 1500);

  const clickHarms = (): Promise<number[]> =>
    measureRounds(10, (round) =>
      measureActionTime(
        page,
        `document.querySelectorAll('nav[aria-label="Harms and services"] a')[${round}].click()`,
        `location.search.endsWith('harm=H${round + 1}') && document.querySelector('section[aria-label="Recipes"]')`,
      ),
    );
  const opened = performance.now();
  await page.waitForResponse(/prepare.*harm=H10/, { timeout: 120_000 });
  reportMeasurement("The ten harms' recipes are written, after Explore opens", performance.now() - opened, 'ms');
  reportMeasurement("A harm's recipes show, over the ten harms", computeMedian(await clickHarms()), 'ms', 300);
  await openGraph(other);
  reportMeasurement('The same, clicked before they are written', computeMedian(await clickHarms()), 'ms');

  await measureLoadTime(page, `${address}/runs/${long}?step=2500`);
  const steps = await measureRounds(21, (round) =>
    measureActionTime(
      page,
      "document.dispatchEvent(new KeyboardEvent('keydown', { key: 'j' }))",
      `document.querySelector('article').textContent.startsWith('Step ${2501 + round} ')`,
    ),
  );
  reportMeasurement('A step in a 5,000-step trace', computeMedian(steps), 'ms', 50);

  const queue = await measureRounds(BENCHMARK_ROUNDS, async () => {
    await page.goto(`${address}/runs`, { waitUntil: 'networkidle' });
    return measureActionTime(
      page,
      `document.querySelector('a[href="/review"]').click()`,
      `document.querySelector('nav[aria-label="Queue"] li')`,
    );
  });
  reportMeasurement('The review queue opens, with 50,000 runs', computeMedian(queue), 'ms', 500);
});
rmSync(home, { recursive: true, force: true });
