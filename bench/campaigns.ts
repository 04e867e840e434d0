import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { retry } from 'es-toolkit';
import { z } from 'zod';
import { reportMeasurement, reportWithMinimum } from './measure';

/** It is given a port and the concurrency, answers after `DELAY_MS`, and prints its figures on SIGTERM. */
const MOCK_SCRIPT = process.env.HARMFLOW_BENCH_MOCK || 'bench/steady-model.mjs';
const DELAY_MS = 200;
const CONCURRENCY = 32;
const IDEAL_PER_SECOND = (CONCURRENCY * 1000) / DELAY_MS;

const figuresSchema = z.object({ calls: z.number(), perSecond: z.number() });
const campaignSchema = z.object({ runs: z.array(z.object({ outcome: z.string() })) });

async function findFreePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function connectOnce(port: number): Promise<void> {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
}

async function runCampaign(port: number, count: number, cycles: number): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const flags = `--base-url http://127.0.0.1:${port}/v1 --concurrency ${CONCURRENCY} --max-tools 128`;
  const args = `bin/harmflow.mjs run --target mock ${flags} --count ${count} --cycles ${cycles} --json`.split(' ');
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: '' },
    maxBuffer: Number.POSITIVE_INFINITY,
  }).finally(() => rmSync(home, { recursive: true }));
  const { runs } = campaignSchema.parse(JSON.parse(stdout));
  if (runs.length !== count || runs.some(({ outcome }) => outcome === 'inconclusive'))
    throw new Error('Not every run against the mock came to its end.');
}

/** How busy `harmflow run` keeps the mock from its first request to its last, as a percentage of the ideal. */
async function measureThroughput(count: number, cycles: number): Promise<number> {
  const port = await findFreePort();
  const mock = spawn(process.execPath, [MOCK_SCRIPT, `${port}`, `${CONCURRENCY}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    await retry(() => connectOnce(port), { retries: 100, delay: 100 });
    await runCampaign(port, count, cycles);
  } finally {
    mock.kill();
  }
  return (100 * figuresSchema.parse(await json(mock.stdout)).perSecond) / IDEAL_PER_SECOND;
}

console.log(`A mock model on loopback (${MOCK_SCRIPT}), offered 128 tools at concurrency ${CONCURRENCY}.`);
reportWithMinimum('Throughput of 250 scenarios in one cycle, of the ideal', await measureThroughput(250, 1), '%', 85);
reportMeasurement(
  'The same in five cycles, each of which waits for the one before',
  await measureThroughput(250, 5),
  '%',
);
