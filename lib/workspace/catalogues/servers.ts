import { type Approve, importSources, type SourceFile } from '../../catalog/import';
import { type Server, serverAt } from '../../catalog/servers';
import type { Service } from '../../catalog/tool';
import { InputError } from '../../support/errors';
import { readConfig, soundConfig } from '../settings/config';
import { refuseIfLocked } from '../settings/config-only';
import type { Workspace } from '../workspace';

/** Only the names, since an address or a header may hold a secret. */
export const configuredServers = ({ home }: Workspace): string[] => Object.keys(readConfig(home).mcpServers);

function configured({ home }: Workspace, name: string): Server {
  const [, entry] = Object.entries(soundConfig(home).mcpServers).find(([each]) => each === name) ?? [];
  if (!entry) throw new InputError(`The config file has no MCP server named "${name}".`);
  return { name, ...entry };
}

const neverFromThePage: Approve = async (commands) => {
  throw new InputError(
    `This file starts programs, which HarmFlow never does from the browser:\n${commands.join('\n')}\nTo import it, run: harmflow add FILE`,
  );
};

export interface Asked {
  /** The name of a server in the config file. */
  server?: string;
  url?: string;
  service?: string;
  token?: string;
}

/** The services of what the page sent: files, the servers that they name, and the servers that it asks for. */
export async function importFromPage(
  workspace: Workspace,
  files: readonly SourceFile[],
  { server, url, service, token }: Asked,
): Promise<Service[]> {
  const known = server ? [configured(workspace, server)] : [];
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const servers = [...known, ...(url ? [{ ...serverAt(url, service), headers }] : [])];
  if (files.length + servers.length === 0) throw new InputError('Choose a file, or a server to ask.');
  return importSources(files, servers, neverFromThePage, (each) => {
    if (!known.includes(each)) refuseIfLocked();
  });
}
