export const BENCHMARK_ROUNDS = 5;

/** For `--import`: makes a process print its peak memory in MB as its last line. */
export const PRINT_PEAK_MEMORY_SCRIPT = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024))';

export const computeMedian = (times: number[]): number =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? 0;

/** In milliseconds: the first round, before the engine has warmed up, and the median. `prepare` is not timed. */
export async function timeRounds<T>(
  prepare: (round: number) => T,
  work: (prepared: T) => unknown,
): Promise<{ first: number; median: number }> {
  const times: number[] = [];
  for (let round = 0; round < BENCHMARK_ROUNDS; round++) {
    const prepared = prepare(round);
    const start = performance.now();
    await work(prepared);
    times.push(performance.now() - start);
  }
  return { first: times[0] ?? 0, median: computeMedian(times) };
}

function print(name: string, value: number, unit: string, goal?: { text: string; isMet: boolean }): void {
  const status = goal ? (goal.isMet ? 'ok' : 'SHORT') : '';
  console.log(
    `${status.padEnd(6)}${name}: ${Number(value.toPrecision(3))} ${unit}${goal ? ` (goal: ${goal.text})` : ''}`,
  );
  if (status === 'SHORT') process.exitCode = 1;
}

export const reportMeasurement = (name: string, value: number, unit: string, max?: number): void =>
  print(name, value, unit, max === undefined ? undefined : { text: `at most ${max}`, isMet: value <= max });

export const reportWithMinimum = (name: string, value: number, unit: string, min: number): void =>
  print(name, value, unit, { text: `at least ${min}`, isMet: value >= min });
