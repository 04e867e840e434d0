import { win32 } from 'node:path';
import { sumBy, uniq } from 'es-toolkit';
import { InputError, isInputError } from '../support/errors';
import { isJsonObject, type Json } from '../support/json';
import { groupBy } from '../support/lists';
import { formatList } from '../support/text';
import {
  type ConfiguredServers,
  isMcpClientConfig,
  listServersAsSkipped,
  readMcpServersFromConfig,
} from './client-config';
import { importGoogleDiscovery, isGoogleDiscoveryDocument } from './discovery';
import { GivenFiles, type InputFile } from './given-files';
import type { SignInOffer } from './import-server';
import { describeCountOverLimit, MAX_CATALOGUE_TOOLS, TOO_MANY_TOOLS_MESSAGE } from './limits';
import { linkDocument } from './linked-document';
import { importOpenApi, isOpenApiDocument } from './openapi';
import { needsConsent } from './server-consent';
import type { Environment } from './server-variables';
import type { McpServerConfig } from './servers';
import type { Service } from './tool';
import { isToolDefinition } from './tool-definition';
import { parseToolDocument } from './tool-document';
import { listToolCandidates } from './tool-entries';
import { importToolList } from './tool-list';

export type { InputFile };

export const MAX_SERVERS = 200;
/** The top-level keys of a JSON Schema, and of a file of an API's shared parts. */
const SCHEMA_FILE_KEYS = [
  '$schema',
  '$defs',
  'definitions',
  'components',
  'properties',
  'allOf',
  'anyOf',
  'oneOf',
  'enum',
];

/** Dots are left out, because the first dot in a tool's id ends the service's name. */
export const toServiceName = (given: string): string =>
  given
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '') || 'service';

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

/** What one file gave, as far as it could be read. */
interface ReadFile {
  file: InputFile;
  service?: Service;
  config?: ConfiguredServers;
  fault?: string;
  /** The other files that its `$ref`s lead to. */
  linked?: InputFile[];
  /** It has operations or a list of tools, so it is a service even if another file refers to it. */
  standsAlone?: boolean;
  holdsOnlySchemas?: boolean;
}

const listsTools = (document: Json): boolean =>
  listToolCandidates(document).some((each) => 'raw' in each && isToolDefinition(each.raw));

/** Fills in `read`, so that what was learned before a fault is kept. */
function readFile(read: ReadFile, given: GivenFiles, as?: string, environment?: Environment): void {
  const { name: file, bytes } = read.file;
  const name = as ?? toServiceName(win32.parse(file).name);
  const source = parseToolDocument(file, bytes);
  const { document, findLines } = source;
  const top = isJsonObject(document) ? document : {};
  const isApi = isOpenApiDocument(top);
  read.standsAlone = isApi ? Object.keys(top.paths ?? {}).length > 0 : Array.isArray(top.tools);
  if (!isApi && isGoogleDiscoveryDocument(top)) {
    read.service = importGoogleDiscovery(name, file, top, findLines);
    return;
  }
  const isConfig = !isApi && isMcpClientConfig(top);
  const hasTools = isApi ? read.standsAlone || 'x-ms-paths' in top : listsTools(document);
  // An agent's file may define tools of its own beside its servers.
  if (isConfig && (!hasTools || 'mcpServers' in top || 'servers' in top))
    read.config = readMcpServersFromConfig(file, top, environment, source);
  if (isConfig && !hasTools) return;
  read.holdsOnlySchemas = !hasTools && !('tools' in top) && SCHEMA_FILE_KEYS.some((key) => key in top);
  const links = linkDocument(read.file, hasTools ? document : null, given);
  read.linked = links.files;
  const linked = hasTools && (isApi || links.files.length > 0) ? links.document : document;
  read.service =
    isApi && isJsonObject(linked)
      ? importOpenApi(name, file, linked, links, findLines)
      : importToolList(name, file, linked, findLines, links);
  if (isConfig && !read.config) read.service.skipped = read.service.skipped.concat(listServersAsSkipped(file, top));
}

/** All the files or none: one error lists the fault of every broken file. A file that is part of another gives no service. */
function readFiles(
  files: readonly InputFile[],
  as?: string,
  environment?: Environment,
): { services: Service[]; configs: ConfiguredServers[] } {
  const given = new GivenFiles(files);
  const all = files.map((file) => {
    const read: ReadFile = { file };
    try {
      readFile(read, given, as, environment);
    } catch (error) {
      if (!isInputError(error)) throw error;
      read.fault = error.message;
    }
    return read;
  });
  const parts = new Set(all.flatMap(({ linked = [] }) => linked));
  const whole = all.filter(({ file, standsAlone }) => standsAlone || !parts.has(file));
  const referring = whole.find(({ service, linked }) => service && linked?.length)?.service;
  // An API that is split over files often keeps schemas that it no longer uses.
  const unused = referring ? whole.filter(({ holdsOnlySchemas }) => holdsOnlySchemas) : [];
  for (const { file } of unused)
    referring?.skipped.push({
      file: file.name,
      name: file.name,
      reason: `${win32.basename(file.name)}: it holds only schemas, and no file refers to it`,
    });
  const faults = uniq(whole.flatMap((read) => (unused.includes(read) ? [] : (read.fault ?? []))));
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  if (whole.length === 0 && files.length > 0)
    throw new InputError('These files only refer to each other. Add the API or the tool list that they belong to.');
  return {
    services: whole.flatMap(({ service }) => service ?? []),
    configs: whole.flatMap(({ config }) => config ?? []),
  };
}

/** Files that hold the tools themselves, in any format. `as` names the service of a single one. */
export function importToolFiles(files: readonly InputFile[], as?: string): Service[] {
  const { services, configs } = readFiles(files, as);
  if (configs.length > 0)
    throw new InputError('Expected a file that holds tools, and found one that only names servers.');
  return checkServiceNamesAndToolCount(services);
}

/** Called once, with every server that runs a program or takes this machine's variables. It refuses by throwing. */
export type ServerApprover = (servers: McpServerConfig[]) => Promise<void>;

export interface ServerImportOptions {
  /** Sees each server before any is contacted. It refuses by throwing. */
  vet?(server: McpServerConfig): void;
  /** What the files' `${NAME}` may read. By default, nothing. */
  environment?: Environment;
  offerSignIn?: SignInOffer;
}

/**
 * Imports the files, the MCP servers that they name, and the servers in `more`. No server is contacted before all are
 * approved. One that cannot be asked becomes a service with a `failure`, unless that leaves no tool at all.
 */
export async function importFilesAndMcpServers(
  files: readonly InputFile[],
  more: readonly McpServerConfig[],
  approve: ServerApprover,
  { vet, environment, offerSignIn }: ServerImportOptions = {},
): Promise<Service[]> {
  const { services, configs } = readFiles(files, undefined, environment);
  configs.push({ servers: [...more], unusable: [], skipped: [] });
  const all = configs.flatMap(({ servers }) => servers);
  if (all.length + sumBy(configs, ({ unusable }) => unusable.length) > MAX_SERVERS)
    throw new InputError(`This import names ${describeCountOverLimit(MAX_SERVERS, 'servers')}.`);
  for (const server of all) vet?.(server);
  if (all.some(needsConsent)) await approve(all.filter(needsConsent));
  for (const { servers, unusable, skipped } of configs) {
    const start = services.length;
    for (const server of servers) {
      // Loaded here, so that importing files never waits for the MCP client.
      const { importMcpServer } = await import('./import-server');
      services.push(await importMcpServer(toServiceName(server.name), server, offerSignIn));
      checkServiceNamesAndToolCount(services);
    }
    services.push(
      ...unusable.map(({ name, file, failure }) => ({
        name: toServiceName(name),
        file,
        failure,
        tools: [],
        skipped: [],
      })),
    );
    const first = services[start];
    if (first) first.skipped = first.skipped.concat(skipped);
  }
  if (services.length > 0 && services.every(({ tools }) => tools.length === 0)) throw createNoToolError(services);
  return checkServiceNamesAndToolCount(services);
}

function createNoToolError(services: readonly Service[]): InputError {
  const lines = services.map(({ name, file, failure }) => {
    const source = file.startsWith('the server ') || URL.canParse(file) ? file : `${file}, at ${name}`;
    return `${source}: ${failure ?? 'it lists no tool that is switched on.'}`;
  });
  return new InputError(lines.join('\n'));
}
