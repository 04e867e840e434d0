import { isMcpClientConfig, readMcpServersFromConfig } from '../catalog/client-config';
import { parseJsonOrYaml } from '../catalog/document';
import { type InputFile, MAX_SERVERS, toServiceName } from '../catalog/import';
import { describeCountOverLimit } from '../catalog/limits';
import { InputError } from '../support/errors';
import { isJsonObject } from '../support/json';
import { groupBy } from '../support/lists';
import { formatList } from '../support/text';

/** Reads the file as an import does, so that tools have the ids that a policy knows from the sandbox. */
export function readGatewayServers({ name: file, bytes }: InputFile): ReturnType<typeof readMcpServersFromConfig> {
  const document = parseJsonOrYaml(file, bytes);
  if (!isJsonObject(document) || !isMcpClientConfig(document))
    throw new InputError(`${file}: expected an MCP client's configuration, with its servers under "mcpServers".`);
  const read = readMcpServersFromConfig(file, document);
  if (read.servers.length > MAX_SERVERS)
    throw new InputError(`${file}: it names ${describeCountOverLimit(MAX_SERVERS, 'servers')}.`);
  const names = read.servers.map(({ name }) => name);
  for (const [service, same] of groupBy(names, toServiceName))
    if (same.length > 1)
      throw new InputError(`${file}: ${formatList(same)} would be the same service, "${service}". Rename one.`);
  return read;
}
