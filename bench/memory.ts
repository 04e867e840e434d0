import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPORT_PEAK, report } from './measure';

/** Of the command itself, with the usual five cycles. */
function peakFor(count: number): number {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const command = ['bin/harmflow.mjs', 'run', '--target', 'careless', '--count', String(count)];
  const start = performance.now();
  const said = execFileSync(process.execPath, ['--import', `data:text/javascript,${REPORT_PEAK}`, ...command], {
    env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: '' },
    stdio: 'pipe',
  });
  rmSync(home, { recursive: true });
  const peak = Number(String(said).trim().split('\n').at(-1));
  report(`${count} dry runs, in ${Math.round((performance.now() - start) / 1000)} s`, peak, 'MB at the peak');
  return peak;
}

const [few, many] = [peakFor(1000), peakFor(10_000)];
report('Memory for 10,000 runs against 1,000', many / few, 'times', 1.5);
