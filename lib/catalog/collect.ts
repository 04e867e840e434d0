import type { ZodError } from 'zod';
import { InputError } from '../support/errors';
import { MAX_TOOLS, TOO_MANY } from './limits';
import type { Service, Skipped, Tool } from './tool';

export type ToolFields = Omit<Tool, 'id' | 'service'>;

/** One would-be tool of a file, which is read only once the file is known to be within the limits. */
export interface Entry {
  place: string;
  read(): ToolFields | { name?: string; fault: string };
}

export const faultsOf = (place: string, error: ZodError): string =>
  error.issues
    .map((issue) => `${[place, ...issue.path].filter((part) => part !== '').join('.')}: ${issue.message}`)
    .join('; ');

/** A bad tool is skipped with its reason, and the rest go on. A file with no good one is an error. */
export function collect(name: string, file: string, place: string, entries: readonly Entry[]): Service {
  if (entries.length > MAX_TOOLS) throw new InputError(`${file}: it holds ${TOO_MANY}.`);
  const tools = new Map<string, Tool>();
  const skipped: Skipped[] = [];
  for (const entry of entries) {
    const read = entry.read();
    if ('fault' in read) skipped.push({ file, name: read.name || entry.place, reason: read.fault });
    else if (tools.has(read.name))
      skipped.push({ file, name: read.name, reason: `${entry.place}: an earlier tool has the same name` });
    else tools.set(read.name, { id: `${name}.${read.name}`, service: name, ...read });
  }
  if (tools.size > 0) return { name, file, tools: [...tools.values()], skipped };
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, at ${first.reason}. No tool in the file could be read.`
      : `${file}, ${place ? `at ${place}` : 'top level'}: the list of tools is empty.`,
  );
}
