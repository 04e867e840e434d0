import { InvalidArgumentError, Option } from 'commander';

export const jsonOption = (): Option => new Option('--json', 'print one JSON object');

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max) {
      throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
    }
    return Number(text);
  };

export const countOption = (usual: number): Option =>
  new Option('--count <n>', 'how many scenarios').argParser(wholeNumber(1, 10_000)).default(usual);

export const seedOption = (): Option =>
  new Option('--seed <n>', 'the same seed gives the same scenarios').argParser(wholeNumber(0, 2 ** 32)).default(1);

/** Names and descriptions come from strangers' files, and a control character in one could drive the terminal. */
const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');

export const say = (text: string): void => void process.stdout.write(`${printable(text)}\n`);
export const warn = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

export function print(json: boolean | undefined, data: unknown, forPeople: () => string[]): void {
  if (json) process.stdout.write(`${JSON.stringify(data)}\n`);
  else say(forPeople().join('\n'));
}

/** Rows as aligned columns. A column of numbers is aligned right. */
export function table(rows: (string | number)[][]): string[] {
  const widths = (rows[0] ?? []).map((_, at) =>
    rows.reduce((widest, row) => Math.max(widest, String(row[at]).length), 0),
  );
  const pad = (cell: string | number, at: number): string =>
    typeof cell === 'number' ? String(cell).padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

/** A log gets a line for every 25, or for each one if they are slow. */
export function showProgress(verb: string, done: number, count: number, isSlow: boolean): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${verb} ${done} of ${count}${done === count ? '\n' : ''}`);
  else if (isSlow || done % 25 === 0 || done === count) warn(`${verb} ${done} of ${count}`);
}
