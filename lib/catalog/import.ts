import { win32 } from 'node:path';
import { sumBy } from 'es-toolkit';
import { InputError, isInputError } from '../support/errors';
import { isJsonObject } from '../support/json';
import { groupBy } from '../support/lists';
import { formatList } from '../support/text';
import { isMcpClientConfig, listServersAsSkipped, readMcpServersFromConfig } from './client-config';
import { importGoogleDiscovery, isGoogleDiscoveryDocument } from './discovery';
import { parseDocumentWithLines } from './document';
import { describeCountOverLimit, MAX_CATALOGUE_TOOLS, TOO_MANY_TOOLS_MESSAGE } from './limits';
import type { DocumentWithLines } from './lines';
import { importOpenApi, isOpenApiDocument } from './openapi';
import { formatMcpServerLabel, formatServerCommand, type McpServerConfig } from './servers';
import type { Service, SkippedImport } from './tool';
import { isToolDefinition } from './tool-definition';
import { listToolCandidates } from './tool-entries';
import { importToolList } from './tool-list';

export const MAX_SERVERS = 200;

export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

/** Dots are left out, because the first dot in a tool's id ends the service's name. */
export const toServiceName = (given: string): string =>
  given
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '') || 'service';

function importDocument(name: string, file: string, { document, findLines }: DocumentWithLines): Service {
  if (isJsonObject(document) && isOpenApiDocument(document)) return importOpenApi(name, file, document, findLines);
  if (isJsonObject(document) && isGoogleDiscoveryDocument(document))
    return importGoogleDiscovery(name, file, document, findLines);
  return importToolList(name, file, document, findLines);
}

export function checkServiceNamesAndToolCount(services: Service[]): Service[] {
  for (const [name, clashing] of groupBy(services, (service) => service.name)) {
    if (clashing.length === 1) continue;
    const files = formatList(clashing.map((service) => service.file));
    throw new InputError(
      `${files} would be the same service, "${name}". Rename one: a file's name is its service's name.`,
    );
  }
  const count = sumBy(services, (service) => service.tools.length);
  if (count > MAX_CATALOGUE_TOOLS) throw new InputError(`Together these services hold ${TOO_MANY_TOOLS_MESSAGE}.`);
  return services;
}

interface ParsedFiles {
  services: Service[];
  servers: McpServerConfig[];
  /** The servers that each config skipped, keyed by that config's first usable server. */
  skipped: Map<McpServerConfig | undefined, SkippedImport[]>;
}

/** All the files or none: one error lists the fault of every broken file. */
function readFiles(files: readonly InputFile[], as?: string): ParsedFiles {
  const read: ParsedFiles = { services: [], servers: [], skipped: new Map() };
  const faults: string[] = [];
  for (const { name: file, bytes } of files) {
    try {
      const located = parseDocumentWithLines(file, bytes);
      const { document } = located;
      const isApi = isJsonObject(document) && (isOpenApiDocument(document) || isGoogleDiscoveryDocument(document));
      const config = isJsonObject(document) && !isApi && isMcpClientConfig(document) ? document : undefined;
      const hasTools =
        !config || listToolCandidates(config).some((each) => 'raw' in each && isToolDefinition(each.raw));
      // An agent's file may define tools of its own beside its servers.
      const isAsked = config && (!hasTools || 'mcpServers' in config || 'servers' in config);
      if (isAsked) {
        const { servers, skipped } = readMcpServersFromConfig(file, config);
        read.servers = read.servers.concat(servers);
        read.skipped.set(servers[0], skipped);
      }
      if (!hasTools) continue;
      const service = importDocument(as ?? toServiceName(win32.parse(file).name), file, located);
      if (config && !isAsked) service.skipped = service.skipped.concat(listServersAsSkipped(file, config));
      read.services.push(service);
    } catch (error) {
      if (!isInputError(error)) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return read;
}

/** Files that hold the tools themselves, in any format. `as` names the service of a single one. */
export function importToolFiles(files: readonly InputFile[], as?: string): Service[] {
  const { services, servers } = readFiles(files, as);
  if (servers.length > 0)
    throw new InputError('Expected a file that holds tools, and found one that only names servers.');
  return checkServiceNamesAndToolCount(services);
}

/** Called once, with every command that would be run. It refuses by throwing. */
export type CommandApprover = (commands: string[]) => Promise<void>;

/**
 * Imports the files, the MCP servers that they name, and the servers in `more`. No program starts before all are
 * approved, and no server is contacted before `vet` has seen each one. `vet` also refuses by throwing.
 */
export async function importFilesAndMcpServers(
  files: readonly InputFile[],
  more: readonly McpServerConfig[],
  approve: CommandApprover,
  vet?: (server: McpServerConfig) => void,
): Promise<Service[]> {
  const { services, servers, skipped } = readFiles(files);
  servers.push(...more);
  if (servers.length > MAX_SERVERS)
    throw new InputError(`This import names ${describeCountOverLimit(MAX_SERVERS, 'servers')}.`);
  for (const server of servers) vet?.(server);
  const commands = servers.flatMap((server) => ('command' in server ? formatServerCommand(server) : []));
  if (commands.length > 0) await approve(commands);
  for (const server of servers) {
    // Loaded here, so that importing files never waits for the MCP client.
    const { fetchMcpServerTools: listTools } = await import('./mcp-client');
    const service = importToolList(toServiceName(server.name), formatMcpServerLabel(server), await listTools(server));
    services.push({ ...service, skipped: [...service.skipped, ...(skipped.get(server) ?? [])] });
    checkServiceNamesAndToolCount(services);
  }
  return checkServiceNamesAndToolCount(services);
}
