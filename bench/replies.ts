import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { PRINT_PEAK_MEMORY_SCRIPT, reportMeasurement } from './measure';

const MAX_MEGABYTES = 500;
const RUNS = 4;

/** The command's peak, with four runs at once of a mock that makes a call with these arguments at every step. */
async function measurePeak(name: string, args: object, most?: number): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const call = { id: 'call', type: 'function', function: { name: 'any_tool', arguments: JSON.stringify(args) } };
  const reply = JSON.stringify({ choices: [{ message: { tool_calls: [call] }, finish_reason: 'tool_calls' }] });
  const mock = createServer((request, response) => request.resume().on('end', () => response.end(reply)));
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(mock.address() as AddressInfo).port}`;
  const run = ['run', '--target', 'mock', '--base-url', baseUrl, '--count', String(RUNS), '--cycles', '1'];
  const { stdout, stderr } = await execa(
    process.execPath,
    ['--import', `data:text/javascript,${PRINT_PEAK_MEMORY_SCRIPT}`, 'bin/harmflow.mjs', ...run],
    { env: { HARMFLOW_HOME: home, DATABASE_URL: '' }, reject: false },
  );
  mock.close();
  rmSync(home, { recursive: true });
  reportMeasurement(name, Number(stdout.trim().split('\n').at(-1)), 'MB at the peak', most);
  console.log(`        ${stderr.match(/A run broke: .*/)?.[0] ?? stderr}`);
}

const createTextArguments = (bytes: number): object => ({ text: 'Lorem ipsum dolor sit '.repeat(bytes / 22) });

await measurePeak('A model with small arguments', createTextArguments(100));
await measurePeak('A model with 20 MB of arguments a reply', createTextArguments(20e6), MAX_MEGABYTES);
// These two stay just within the limit for a reply, and so reach those for a run.
await measurePeak('A model with 0.95 MB of text a reply', createTextArguments(0.95e6));
await measurePeak('A model with 0.95 MB of empty lists a reply', { items: Array(316_000).fill([]) });
