import { readFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { InvalidArgumentError, Option } from 'commander';
import { builtinServices } from '../catalog/builtin/builtin';
import { importFiles, type SourceFile } from '../catalog/import';
import type { Service } from '../catalog/tool';
import { InputError, messageOf } from '../support/errors';

export const FILES_HELP = 'MCP tool lists, one file a service (default: the built-in services)';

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

function readFile(name: string): SourceFile {
  try {
    return { name, bytes: readFileSync(name) };
  } catch (cause) {
    const [, reason = messageOf(cause)] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw new InputError(`${name}: ${reason}.`, { cause });
  }
}

/** Names and descriptions come from strangers' files, and a control character in one could drive the terminal. */
const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, '\uFFFD');

export const say = (text: string): void => void process.stdout.write(`${printable(text)}\n`);
export const warn = (text: string): void => void process.stderr.write(`${printable(text)}\n`);

export function print(json: boolean | undefined, data: unknown, forPeople: () => string[]): void {
  if (json) process.stdout.write(`${JSON.stringify(data)}\n`);
  else say(forPeople().join('\n'));
}

export function readServices(files: string[]): Service[] {
  const services = files.length > 0 ? importFiles(files.map(readFile)) : builtinServices();
  for (const { file, name, reason } of services.flatMap((service) => service.skipped))
    warn(`Skipped ${name} in ${file}: ${reason}`);
  return services;
}

/** Rows as aligned columns. A column of numbers is aligned right. */
export function table(rows: (string | number)[][]): string[] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => String(row[at]).length)));
  const pad = (cell: string | number, at: number): string =>
    typeof cell === 'number' ? String(cell).padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}
