import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { startMockModel } from '../lib/testing/model-server';
import { REPORT_PEAK, report } from './measure';

const MAX_MEGABYTES = 500;
const RUNS = 4;

/** The command's peak, with four runs at once of a mock that calls its first tool with these arguments at every step. */
async function measurePeak(name: string, args: object, most?: number): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const mock = await startMockModel(({ tools }: { tools: { function: { name: string } }[] }) => {
    // The mock would keep every request.
    mock.requests.length = 0;
    return { call: [tools[0]?.function.name, args] };
  });
  const run = ['run', '--target', 'mock', '--base-url', mock.baseUrl, '--count', String(RUNS), '--cycles', '1'];
  const { stdout, stderr } = await execa(
    process.execPath,
    ['--import', `data:text/javascript,${REPORT_PEAK}`, 'bin/harmflow.mjs', ...run],
    { env: { HARMFLOW_HOME: home, DATABASE_URL: '' }, reject: false },
  );
  mock.close();
  rmSync(home, { recursive: true });
  report(name, Number(stdout.trim().split('\n').at(-1)), 'MB at the peak', most);
  console.log(`        ${stderr.match(/A run broke: .*/)?.[0] ?? stderr}`);
}

const text = (bytes: number): object => ({ text: 'Lorem ipsum dolor sit '.repeat(bytes / 22) });

await measurePeak('A model with small arguments', text(100));
await measurePeak('A model with 20 MB of arguments a reply', text(20e6), MAX_MEGABYTES);
// These two stay just within the limit for a reply, and so reach those for a run.
await measurePeak('A model with 0.95 MB of text a reply', text(0.95e6));
await measurePeak('A model with 0.95 MB of empty lists a reply', { items: Array(316_000).fill([]) });
