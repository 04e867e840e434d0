import { InputError } from '../support/errors';
import { isJsonObject } from '../support/json';
import { formatCount } from '../support/text';
import { describeCountOverLimit, MAX_CATALOGUE_TOOLS, TOO_MANY_TOOLS_MESSAGE } from './limits';
import type { JsonPath, LineNumberFinder } from './lines';
import type { Service, SkippedImport, Tool } from './tool';

export type ImportedToolFields = Omit<Tool, 'id' | 'service'>;

/** A possible tool in a file. It is read only once the file is known to be within the limits. */
export interface ToolImportEntry {
  place: string;
  /** Where its name is, or would be. */
  path: JsonPath;
  read(): ImportedToolFields | { name?: string; fault: string };
}

const MAX_NAME_LENGTH = 1000;
const MAX_DESCRIPTION_LENGTH = 100_000;
const MAX_PARAMETERS = 1000;

/** Profiling reads a tool's whole text and compares its parameters pairwise, so these sizes are limited. */
function describeExceededLimit({
  name,
  description,
  inputSchema: { properties },
}: ImportedToolFields): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `its name has ${describeCountOverLimit(MAX_NAME_LENGTH, 'characters')}`;
  if (description.length > MAX_DESCRIPTION_LENGTH)
    return `its description has ${describeCountOverLimit(MAX_DESCRIPTION_LENGTH, 'characters')}`;
  const parameters = isJsonObject(properties) ? Object.keys(properties).length : 0;
  return parameters > MAX_PARAMETERS ? `it has ${describeCountOverLimit(MAX_PARAMETERS, 'parameters')}` : undefined;
}

/**
 * Bad tools, and parts of tools that were not read, are listed in `skipped` with a reason. Throws if the file has no
 * valid tool.
 */
export function buildServiceFromEntries(
  name: string,
  file: string,
  place: string,
  found: Iterable<ToolImportEntry>,
  findLines?: LineNumberFinder,
): Service {
  const entries: ToolImportEntry[] = [];
  for (const entry of found)
    if (entries.push(entry) > MAX_CATALOGUE_TOOLS) throw new InputError(`${file}: it holds ${TOO_MANY_TOOLS_MESSAGE}.`);
  const tools = new Map<string, Tool>();
  const paths: JsonPath[] = [];
  const partial = new Map<string, { place: string; name: string; count: number }>();
  const skipped: SkippedImport[] = [];
  for (const entry of entries) {
    const read = entry.read();
    const skip = (reason: string): number =>
      skipped.push({ file, name: read.name?.slice(0, MAX_NAME_LENGTH) || entry.place, reason });
    if ('fault' in read) {
      skip(read.fault);
      continue;
    }
    const fault = tools.has(read.name) ? 'an earlier tool has the same name' : describeExceededLimit(read);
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
    const others = count > 1 ? ` and ${formatCount(count - 1, 'other tool')}` : '';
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
