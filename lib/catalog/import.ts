import { win32 } from 'node:path';
import { sumBy } from 'es-toolkit';
import { InputError, isInputError } from '../support/errors';
import { isObject } from '../support/json';
import { groupBy } from '../support/lists';
import { listOf } from '../support/text';
import { isServerConfig, readServers, skipServers } from './client-config';
import { importDiscovery, isDiscovery } from './discovery';
import { readLocated } from './document';
import { MAX_TOOLS, moreThan, TOO_MANY } from './limits';
import type { Located } from './lines';
import { importOpenApi, isOpenApi } from './openapi';
import { commandLine, type Server } from './servers';
import type { Service, Skipped } from './tool';
import { isToolDefinition } from './tool-definition';
import { findTools } from './tool-entries';
import { importToolList } from './tool-list';

const MAX_SERVERS = 200;

export interface SourceFile {
  name: string;
  bytes: Uint8Array;
}

/** Dots are left out, because the first dot in a tool's id ends the service's name. */
const serviceName = (given: string): string =>
  given
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '') || 'service';

function importDocument(name: string, file: string, { document, findLines }: Located): Service {
  if (isObject(document) && isOpenApi(document)) return importOpenApi(name, file, document, findLines);
  if (isObject(document) && isDiscovery(document)) return importDiscovery(name, file, document, findLines);
  return importToolList(name, file, document, findLines);
}

export function checkTogether(services: Service[]): Service[] {
  for (const [name, clashing] of groupBy(services, (service) => service.name)) {
    if (clashing.length === 1) continue;
    const files = listOf(clashing.map((service) => service.file));
    throw new InputError(
      `${files} would be the same service, "${name}". Rename one: a file's name is its service's name.`,
    );
  }
  const count = sumBy(services, (service) => service.tools.length);
  if (count > MAX_TOOLS) throw new InputError(`Together these services hold ${TOO_MANY}.`);
  return services;
}

interface Read {
  services: Service[];
  servers: Server[];
  /** What a config left unasked, under the first of its servers. */
  skipped: Map<Server | undefined, Skipped[]>;
}

/** All the files or none: one error lists the fault of every broken file. */
function readFiles(files: readonly SourceFile[], as?: string): Read {
  const read: Read = { services: [], servers: [], skipped: new Map() };
  const faults: string[] = [];
  for (const { name: file, bytes } of files) {
    try {
      const located = readLocated(file, bytes);
      const { document } = located;
      const isApi = isObject(document) && (isOpenApi(document) || isDiscovery(document));
      const config = isObject(document) && !isApi && isServerConfig(document) ? document : undefined;
      const hasTools = !config || findTools(config).some((each) => 'raw' in each && isToolDefinition(each.raw));
      // An agent's file may define tools of its own beside its servers.
      const isAsked = config && (!hasTools || 'mcpServers' in config || 'servers' in config);
      if (isAsked) {
        const { servers, skipped } = readServers(file, config);
        read.servers = read.servers.concat(servers);
        read.skipped.set(servers[0], skipped);
      }
      if (!hasTools) continue;
      const service = importDocument(as ?? serviceName(win32.parse(file).name), file, located);
      if (config && !isAsked) service.skipped = service.skipped.concat(skipServers(file, config));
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
export function importFiles(files: readonly SourceFile[], as?: string): Service[] {
  const { services, servers } = readFiles(files, as);
  if (servers.length > 0)
    throw new InputError('Expected a file that holds tools, and found one that only names servers.');
  return checkTogether(services);
}

/** Asked once, with every command that would be run. It refuses by throwing. */
export type Approve = (commands: string[]) => Promise<void>;

/**
 * Files, the servers that any of them names, and more servers. No program starts before all are approved, and no server
 * is asked before `vet`, which also refuses by throwing, has seen each.
 */
export async function importSources(
  files: readonly SourceFile[],
  more: readonly Server[],
  approve: Approve,
  vet?: (server: Server) => void,
): Promise<Service[]> {
  const { services, servers, skipped } = readFiles(files);
  servers.push(...more);
  if (servers.length > MAX_SERVERS) throw new InputError(`This import names ${moreThan(MAX_SERVERS, 'servers')}.`);
  for (const server of servers) vet?.(server);
  const commands = servers.flatMap((server) => ('command' in server ? commandLine(server) : []));
  if (commands.length > 0) await approve(commands);
  for (const server of servers) {
    // Loaded here, so that importing files never waits for the MCP client.
    const { listTools, sourceOf } = await import('./live');
    const service = importToolList(serviceName(server.name), sourceOf(server), await listTools(server));
    services.push({ ...service, skipped: [...service.skipped, ...(skipped.get(server) ?? [])] });
    checkTogether(services);
  }
  return checkTogether(services);
}
