import { z } from 'zod';
import { InputError } from '../support/errors';

export const stringRecordSchema = z.record(z.string(), z.coerce.string());

/** An MCP server to ask for its tools. Its headers and environment are used for that and never stored. */
export type McpServerConfig = { name: string } & (
  | { url: string; headers?: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string>; cwd?: string }
);

export const httpUrlSchema = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });

/** A server in HarmFlow's config file. It must have a URL, since the web app never starts a program. */
export const remoteMcpServerSchema = z.strictObject({ url: httpUrlSchema, headers: stringRecordSchema.optional() });

/** Named for its host unless a name is given: `https://mcp.acme.example/v1` gives "acme". */
export function createMcpServerConfig(url: string, name?: string): McpServerConfig {
  if (!httpUrlSchema.safeParse(url).success)
    throw new InputError("A server's address must start with http:// or https://.");
  const { hostname, port } = new URL(url);
  const labels = hostname.split('.');
  const isLocal = labels.length < 2 || /^\d+$/.test(labels.at(-1) ?? '');
  return { name: name || (isLocal ? `local-${port || 80}` : (labels.at(-2) ?? hostname)), url };
}

/** A path or query may hold a secret, so a server is known by its origin alone. */
export const formatMcpServerLabel = (server: McpServerConfig): string =>
  'url' in server ? new URL(server.url).origin : `the server "${server.name}"`;

const quoteIfNeeded = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : JSON.stringify(word));

/** All that a user must see before agreeing to start it. Variables can change what runs, so they are named too. */
export function formatServerCommand({
  command,
  args,
  env = {},
  cwd,
}: Extract<McpServerConfig, { command: string }>): string {
  const line = [
    ...Object.keys(env).map((name) => `${quoteIfNeeded(name)}=…`),
    ...[command, ...args].map(quoteIfNeeded),
  ].join(' ');
  return cwd ? `${line} (in ${quoteIfNeeded(cwd)})` : line;
}
