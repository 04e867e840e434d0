import Table from 'cli-table3';
import { InvalidArgumentError, Option } from 'commander';
import { mapValues } from 'es-toolkit';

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

const BORDERLESS = { ...mapValues(new Table().options.chars, () => ''), left: '  ', middle: '  ' };

/** Rows as aligned columns. A column of numbers is aligned right. */
export function table(rows: (string | number)[][]): string[] {
  const grid = new Table({ chars: BORDERLESS, style: { border: [], 'padding-left': 0, 'padding-right': 0 } });
  for (const row of rows)
    grid.push(row.map((cell) => (typeof cell === 'number' ? { content: cell, hAlign: 'right' } : printable(cell))));
  return rows.length > 0
    ? grid
        .toString()
        .split('\n')
        .map((line) => line.trimEnd())
    : [];
}

/** A terminal's line is drawn over, and a log gets a line for each. */
export function showProgress(verb: string, done: number, count: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\r${verb} ${done} of ${count}${done === count ? '\n' : ''}`);
  else warn(`${verb} ${done} of ${count}`);
}
