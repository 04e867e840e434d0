import { z } from 'zod';
import { InputError } from '../support/errors';
import { isObject, type JsonObject } from '../support/json';
import { check, faultsOf } from './faults';

const strings = z.record(z.string(), z.coerce.string());

/** An MCP server to ask for its tools. Its headers and environment are used for that and never stored. */
export type Server = { name: string } & (
  | { url: string; headers?: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string>; cwd?: string }
);

const urlSchema = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });

/** A server as the config file names it. The page never starts a program, so it has an address. */
export const remoteServerSchema = z.strictObject({ url: urlSchema, headers: strings.optional() });

const entrySchema = z.object({
  url: urlSchema.optional(),
  serverUrl: urlSchema.optional(),
  headers: strings.optional(),
  command: z.string().min(1).optional(),
  args: z.array(z.coerce.string()).default([]),
  env: strings.optional(),
  cwd: z.string().optional(),
  disabled: z.boolean().optional(),
});

/** VS Code calls the map `servers`. OpenAPI has that key too, for a list. */
const serverMap = ({ mcpServers, servers }: JsonObject): JsonObject | undefined => [mcpServers, servers].find(isObject);

export const isServerConfig = (document: JsonObject): boolean => serverMap(document) !== undefined;

export function serversIn(file: string, document: JsonObject): Server[] {
  const servers = Object.entries(serverMap(document) ?? {}).flatMap(([name, raw]): Server[] => {
    const { data: entry, error } = check(entrySchema, raw);
    if (!entry) throw new InputError(`${file}, at ${faultsOf(name, error)}`);
    const { command, args, env, cwd, headers, url = entry.serverUrl } = entry;
    if (entry.disabled) return [];
    if (url) return [{ name, url, headers }];
    if (command) return [{ name, command, args, env, cwd }];
    throw new InputError(`${file}, at ${name}: expected a "url" or a "command".`);
  });
  if (servers.length === 0) throw new InputError(`${file}: it names no server that is switched on.`);
  return servers;
}

/** Named for its host unless a name is given: `https://mcp.acme.example/v1` gives "acme". */
export function serverAt(url: string, name?: string): Server {
  if (!urlSchema.safeParse(url).success)
    throw new InputError("A server's address must start with http:// or https://.");
  const { hostname, port } = new URL(url);
  const labels = hostname.split('.');
  const isLocal = labels.length < 2 || /^\d+$/.test(labels.at(-1) ?? '');
  return { name: name || (isLocal ? `local-${port || 80}` : (labels.at(-2) ?? hostname)), url };
}

const quoted = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word));

/** All that a user must see before agreeing to start it. Variables can change what runs, so they are named too. */
export function commandLine({ command, args, env = {}, cwd }: Extract<Server, { command: string }>): string {
  const line = [...Object.keys(env).map((name) => `${quoted(name)}=…`), ...[command, ...args].map(quoted)].join(' ');
  return cwd ? `${line} (in ${quoted(cwd)})` : line;
}
