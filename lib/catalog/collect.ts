import { InputError } from '../support/errors';
import { isObject } from '../support/json';
import { counted } from '../support/text';
import { MAX_TOOLS, moreThan, TOO_MANY } from './limits';
import type { FindLines, Path } from './lines';
import type { Service, Skipped, Tool } from './tool';

export type ToolFields = Omit<Tool, 'id' | 'service'>;

/** One would-be tool of a file, which is read only once the file is known to be within the limits. */
export interface Entry {
  place: string;
  /** Where its name is, or would be. */
  path: Path;
  read(): ToolFields | { name?: string; fault: string };
}

const LONGEST_NAME = 1000;
const LONGEST_DESCRIPTION = 100_000;
const MOST_PARAMETERS = 1000;

/** The rules read all of a tool, and set its parameters against each other. */
function excessOf({ name, description, inputSchema: { properties } }: ToolFields): string | undefined {
  if (name.length > LONGEST_NAME) return `its name has ${moreThan(LONGEST_NAME, 'characters')}`;
  if (description.length > LONGEST_DESCRIPTION)
    return `its description has ${moreThan(LONGEST_DESCRIPTION, 'characters')}`;
  const parameters = isObject(properties) ? Object.keys(properties).length : 0;
  return parameters > MOST_PARAMETERS ? `it has ${moreThan(MOST_PARAMETERS, 'parameters')}` : undefined;
}

/** A bad tool, or a part of one that was not read, is listed with its reason, and the rest go on. A file with no good one is an error. */
export function collect(
  name: string,
  file: string,
  place: string,
  found: Iterable<Entry>,
  findLines?: FindLines,
): Service {
  const entries: Entry[] = [];
  for (const entry of found)
    if (entries.push(entry) > MAX_TOOLS) throw new InputError(`${file}: it holds ${TOO_MANY}.`);
  const tools = new Map<string, Tool>();
  const paths: Path[] = [];
  const partial = new Map<string, { place: string; name: string; count: number }>();
  const skipped: Skipped[] = [];
  for (const entry of entries) {
    const read = entry.read();
    const skip = (reason: string): number =>
      skipped.push({ file, name: read.name?.slice(0, LONGEST_NAME) || entry.place, reason });
    if ('fault' in read) {
      skip(read.fault);
      continue;
    }
    const fault = tools.has(read.name) ? 'an earlier tool has the same name' : excessOf(read);
    if (fault) skip(`${entry.place}: ${fault}`);
    else {
      tools.set(read.name, { id: `${name}.${read.name}`, service: name, ...read });
      paths.push(entry.path);
      for (const warning of new Set(read.warnings)) {
        const first = partial.get(warning) ?? { place: entry.place, name: read.name, count: 0 };
        partial.set(warning, { ...first, count: first.count + 1 });
      }
    }
  }
  // One missing file can touch every tool, so each warning is listed once.
  for (const [warning, { place, name, count }] of partial) {
    const others = count > 1 ? ` and ${counted(count - 1, 'other tool')}` : '';
    skipped.push({ file, name: `part of ${name}${others}`, reason: `${place || name}${others}: ${warning}` });
  }
  if (tools.size > 0) {
    const found = findLines?.(paths);
    const lines = found && [...tools.keys()].map((tool, at): [string, number] => [tool, found[at] ?? 1]);
    return { name, file, tools: [...tools.values()], skipped, lines };
  }
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, at ${first.reason}. No tool in the file could be read.`
      : `${file}, ${place ? `at ${place}` : 'top level'}: the list of tools is empty.`,
  );
}
