import { type CommandApprover, type InputFile, importFilesAndMcpServers } from '../../catalog/import';
import { createMcpServerConfig, type McpServerConfig } from '../../catalog/servers';
import type { Service } from '../../catalog/tool';
import { InputError } from '../../support/errors';
import { readConfigOrThrow, readWorkspaceConfig } from '../settings/config';
import { assertCanSetEndpoints } from '../settings/config-only';
import type { Workspace } from '../workspace';

/** Only the names, since an address or a header may hold a secret. */
export const listConfiguredMcpServers = ({ home }: Workspace): string[] =>
  Object.keys(readWorkspaceConfig(home).mcpServers);

function getConfiguredServer({ home }: Workspace, name: string): McpServerConfig {
  const [, entry] = Object.entries(readConfigOrThrow(home).mcpServers).find(([each]) => each === name) ?? [];
  if (!entry) throw new InputError(`The config file has no MCP server named "${name}".`);
  return { name, ...entry };
}

const refuseToStartPrograms: CommandApprover = async (commands) => {
  throw new InputError(
    `This file starts programs, which HarmFlow never does from the browser:\n${commands.join('\n')}\nTo import it, run: harmflow add FILE`,
  );
};

export interface McpServerImportFields {
  /** The name of a server in the config file. */
  server?: string;
  url?: string;
  service?: string;
  token?: string;
}

/** Imports the uploaded files, the MCP servers that those files name, and the servers that the form names. */
export async function importServicesFromWebForm(
  workspace: Workspace,
  files: readonly InputFile[],
  { server, url, service, token }: McpServerImportFields,
): Promise<Service[]> {
  const known = server ? [getConfiguredServer(workspace, server)] : [];
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const servers = [...known, ...(url ? [{ ...createMcpServerConfig(url, service), headers }] : [])];
  if (files.length + servers.length === 0) throw new InputError('Choose a file, or a server to ask.');
  return importFilesAndMcpServers(files, servers, refuseToStartPrograms, (each) => {
    if (!known.includes(each)) assertCanSetEndpoints();
  });
}
