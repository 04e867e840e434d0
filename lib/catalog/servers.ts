import { z } from 'zod';
import { InputError } from '../support/errors';

export const stringsSchema = z.record(z.string(), z.coerce.string());

/** An MCP server to ask for its tools. Its headers and environment are used for that and never stored. */
export type Server = { name: string } & (
  | { url: string; headers?: Record<string, string> }
  | { command: string; args: string[]; env?: Record<string, string>; cwd?: string }
);

export const urlSchema = z.url({ protocol: /^https?$/, error: 'expected an http or https address' });

/** A server as the config file names it. The page never starts a program, so it has an address. */
export const remoteServerSchema = z.strictObject({ url: urlSchema, headers: stringsSchema.optional() });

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
