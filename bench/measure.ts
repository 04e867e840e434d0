export const ROUNDS = 5;

/** For `--import`: makes a process print its peak memory in MB as its last line. */
export const REPORT_PEAK = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS / 1024))';

export const medianOf = (times: number[]): number => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? 0;

/** In milliseconds: the first round, before the engine has warmed up, and the median. `prepare` is not timed. */
export async function time<T>(
  prepare: (round: number) => T,
  work: (prepared: T) => unknown,
): Promise<{ first: number; median: number }> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const prepared = prepare(round);
    const start = performance.now();
    await work(prepared);
    times.push(performance.now() - start);
  }
  return { first: times[0] ?? 0, median: medianOf(times) };
}

function print(name: string, value: number, unit: string, goal?: { text: string; isMet: boolean }): void {
  const status = goal ? (goal.isMet ? 'ok' : 'SHORT') : '';
  console.log(
    `${status.padEnd(6)}${name}: ${Number(value.toPrecision(3))} ${unit}${goal ? ` (goal: ${goal.text})` : ''}`,
  );
  if (status === 'SHORT') process.exitCode = 1;
}

export const report = (name: string, value: number, unit: string, most?: number): void =>
  print(name, value, unit, most === undefined ? undefined : { text: `at most ${most}`, isMet: value <= most });

export const reportAtLeast = (name: string, value: number, unit: string, least: number): void =>
  print(name, value, unit, { text: `at least ${least}`, isMet: value >= least });
