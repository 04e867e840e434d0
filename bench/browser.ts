import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page } from '@playwright/test';
import { addFinishedRun } from '../lib/store/runs';
import { assertDefined } from '../lib/support/errors';
import type { RunEvent } from '../lib/trace/events';
import { formatCallId } from '../lib/trace/events';
import { addServicesToCatalogue } from '../lib/workspace/catalogues/catalogues';
import { openWorkspace } from '../lib/workspace/open';
import type { Workspace } from '../lib/workspace/workspace';
import { createSyntheticCatalogue } from './catalogue';
import { BENCHMARK_ROUNDS, computeMedian, reportMeasurement } from './measure';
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

async function serve(home: string): Promise<{ printed: string; stop(): void }> {
  const server = spawn(process.execPath, ['bin/harmflow.mjs', '--port', '0'], {
    env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(server.stdout)) {
    const printed = line.match(/^HarmFlow is at (.*)/)?.[1];
    if (printed) return { printed, stop: () => server.kill('SIGKILL') };
  }
  throw new Error('The server did not start.');
}

type Canvas = Element & { _cyreg?: { cy: { nodes(): unknown[] } } };

/** By the page's own clock: from the start of its load until its graph is drawn. */
async function measureLoadTime(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    () => document.querySelector<Canvas>('#canvas')?._cyreg?.cy.nodes().length && performance.now(),
  );
  return Number(await drawn.jsonValue());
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
const [small, large] = [
  await addServicesToCatalogue(workspace, createSyntheticCatalogue(1000), { name: 'Small' }),
  await addServicesToCatalogue(workspace, createSyntheticCatalogue(10_000), { name: 'Large' }),
];
await fillQueue(workspace);
const long = await storeLongTrace(workspace, small.id);
await workspace.close();

const { printed, stop } = await serve(home);
const address = new URL(printed).origin;
const browser = await chromium.launch({ executablePath: process.env.HARMFLOW_CHROMIUM || undefined });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${printed}/settings`);
  for (const [size, { catalogue }, goal] of [
    ['10,000', large, 3000],
    ['1,000', small, 1500],
  ] as const) {
    const times = await measureRounds(BENCHMARK_ROUNDS, () =>
      measureLoadTime(page, `${address}/?catalogue=${catalogue}`),
    );
    reportMeasurement(
      `The graph of ${size} tools is usable, on the first load after a start`,
      assertDefined(times[0], 'a round'),
      'ms',
    );
    reportMeasurement(`The graph of ${size} tools is usable`, computeMedian(times), 'ms', goal);
  }

  const harms = await measureRounds(10, (round) =>
    measureActionTime(
      page,
      `document.querySelectorAll('nav[aria-label="Harms and services"] a')[${round}].click()`,
      `location.search.endsWith('harm=H${round + 1}') && document.querySelector('section[aria-label="Recipes"]')`,
    ),
  );
  reportMeasurement("A harm's recipes show, over the ten harms", computeMedian(harms), 'ms', 300);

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
    await page.goto(`${address}/settings`, { waitUntil: 'networkidle' });
    return measureActionTime(
      page,
      `document.querySelector('a[href="/review"]').click()`,
      `document.querySelector('nav[aria-label="Queue"] li')`,
    );
  });
  reportMeasurement('The review queue opens, with 50,000 runs', computeMedian(queue), 'ms', 500);
} finally {
  await browser.close();
  stop();
  rmSync(home, { recursive: true, force: true });
}
