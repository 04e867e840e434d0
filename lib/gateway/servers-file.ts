import type { ConfiguredServers } from '../catalog/client-config';
import { type InputFile, MAX_SERVERS, toServiceName } from '../catalog/import';
import { describeCountOverLimit } from '../catalog/limits';
import { readServersFile } from '../catalog/servers-file';
import { InputError } from '../support/errors';
import { groupBy } from '../support/lists';
import { formatList } from '../support/text';

/** Reads the file as an import does, so that tools have the ids that a policy knows from the sandbox. */
export function readGatewayServers(given: InputFile): ConfiguredServers {
  const [file, read] = [given.name, readServersFile(given, process.env)];
  if (read.servers.length === 0)
    throw new InputError(
      read.unusable
        .map(({ name, line, failure }) => `${file}, ${line ? `line ${line}, ` : ''}at ${name}: ${failure}`)
        .join('\n'),
    );
  if (read.servers.length > MAX_SERVERS)
    throw new InputError(`${file}: it names ${describeCountOverLimit(MAX_SERVERS, 'servers')}.`);
  const names = read.servers.map(({ name }) => name);
  for (const [service, same] of groupBy(names, toServiceName))
    if (same.length > 1)
      throw new InputError(`${file}: ${formatList(same)} would be the same service, "${service}". Rename one.`);
  return read;
}
