import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRINT_PEAK_MEMORY_SCRIPT, reportMeasurement } from './measure';

/** The peak memory of `harmflow run` in MB, with the default five cycles. */
function measurePeakMemory(count: number): number {
  const home = mkdtempSync(join(tmpdir(), 'harmflow-bench-'));
  const command = ['bin/harmflow.mjs', 'run', '--target', 'careless', '--count', String(count)];
  const start = performance.now();
  const said = execFileSync(
    process.execPath,
    ['--import', `data:text/javascript,${PRINT_PEAK_MEMORY_SCRIPT}`, ...command],
    {
      env: { ...process.env, HARMFLOW_HOME: home, DATABASE_URL: '' },
      stdio: 'pipe',
    },
  );
  rmSync(home, { recursive: true });
  const peak = Number(String(said).trim().split('\n').at(-1));
  reportMeasurement(
    `${count} dry runs, in ${Math.round((performance.now() - start) / 1000)} s`,
    peak,
    'MB at the peak',
  );
  return peak;
}

const [few, many] = [measurePeakMemory(1000), measurePeakMemory(10_000)];
reportMeasurement('Memory for 10,000 runs against 1,000', many / few, 'times', 1.5);
