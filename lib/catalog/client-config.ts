import { win32 } from 'node:path';
import { z } from 'zod';
import { hashJson } from '../support/digest';
import { InputError } from '../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../support/json';
import { formatZodIssues, safeParseUntilFirstIssue } from './schema-issues';
import { httpUrlSchema, type McpServerConfig, stringRecordSchema } from './servers';
import type { SkippedImport } from './tool';

/** Keys that hold nothing but servers. Amp and VS Code's settings put a prefix and a dot before theirs. */
const SERVER_KEYS = /(^|\.)(mcp_?servers|context_servers|mcp\.servers)$/i;
/** VS Code's, OpenCode's and Goose's keys. Other files use them for other things, so they count only at these paths. */
const AMBIGUOUS_SERVER_PATHS = /^(servers|mcp|extensions)$|(^|\.)mcp\.servers$/;
/** Not searched for servers, since a tool's parameter may have any name. */
const SCHEMA_KEYS = new Set(['tools', 'functions', 'properties', 'parameters']);
const LAUNCH_KEYS = ['url', 'serverUrl', 'httpUrl', 'uri', 'command', 'cmd'];

const argumentsSchema = z.array(z.coerce.string());
const programSchema = z.string().min(1);
const entrySchema = z.object({
  url: httpUrlSchema.optional(),
  serverUrl: httpUrlSchema.optional(),
  httpUrl: httpUrlSchema.optional(),
  uri: httpUrlSchema.optional(),
  headers: stringRecordSchema.nullish(),
  http_headers: stringRecordSchema.nullish(),
  // OpenCode gives the command as a list, and Zed once did as an object.
  command: z
    .union([
      programSchema,
      argumentsSchema.min(1),
      z.object({ path: programSchema, args: argumentsSchema.nullish(), env: stringRecordSchema.nullish() }),
    ])
    .optional(),
  cmd: programSchema.optional(),
  args: argumentsSchema.nullish(),
  env: stringRecordSchema.nullish(),
  envs: stringRecordSchema.nullish(),
  environment: stringRecordSchema.nullish(),
  cwd: z.string().optional(),
});

interface ServerEntry {
  name: string;
  /** The keys that lead to its map, as in `projects`, `/home/ann/shop`. */
  parents: string[];
  raw: Json;
  isOff: boolean;
}

const isLaunchable = (node: Json): boolean =>
  isJsonObject(node) && LAUNCH_KEYS.some((key) => typeof node[key] === 'string' || Array.isArray(node[key]));

function* walkServerEntries(node: JsonObject, parents: string[]): Generator<ServerEntry> {
  const off = new Set(Array.isArray(node.disabledMcpServers) ? node.disabledMcpServers : []);
  const list = (name: string, raw: Json): ServerEntry => ({
    name,
    parents,
    raw,
    isOff: off.has(name) || (isJsonObject(raw) && (raw.disabled === true || raw.enabled === false)),
  });
  for (const [key, value] of Object.entries(node)) {
    if (Array.isArray(value) && key === 'mcpServers') {
      // Continue keeps a list.
      for (const [at, raw] of value.entries())
        yield list(isJsonObject(raw) && typeof raw.name === 'string' ? raw.name : `server-${at + 1}`, raw);
    } else if (!isJsonObject(value) || SCHEMA_KEYS.has(key)) continue;
    else if (
      SERVER_KEYS.test(key) ||
      (AMBIGUOUS_SERVER_PATHS.test([...parents, key].join('.')) && Object.values(value).some(isLaunchable))
    )
      for (const [name, raw] of Object.entries(value)) yield list(name, raw);
    else yield* walkServerEntries(value, [...parents, key]);
  }
}

/** A plugin's file is the map itself, with no key around it. */
function listServerEntries(document: JsonObject): ServerEntry[] {
  const entries = Object.values(document);
  const isBare =
    entries.length > 0 && entries.every((each) => isLaunchable(each) && isJsonObject(each) && !('tools' in each));
  return [...walkServerEntries(isBare ? { mcpServers: document } : document, [])];
}

export const isMcpClientConfig = (document: JsonObject): boolean =>
  listServerEntries(document).length > 0 || (isJsonObject(document.mcpServers) && !('tools' in document));

/** For a list of tools that only mentions servers, as a registry's does to say how one is installed. */
export const listServersAsSkipped = (file: string, document: JsonObject): SkippedImport[] =>
  listServerEntries(document).map(({ name, parents }) => ({
    file,
    name,
    reason: `${[...parents, name].join('.')}: the file has tools of its own, so this server was not asked`,
  }));

function readServer(file: string, place: string, { name, raw }: ServerEntry): McpServerConfig | undefined {
  const { data: entry, error } = safeParseUntilFirstIssue(entrySchema, raw);
  if (!entry) throw new InputError(`${file}, at ${formatZodIssues(place, error)}`);
  const url = entry.httpUrl ?? entry.url ?? entry.serverUrl ?? entry.uri;
  if (url) return { name, url, headers: entry.headers ?? entry.http_headers ?? undefined };
  const given = entry.command ?? entry.cmd ?? [];
  const nested = typeof given === 'object' && !Array.isArray(given) ? given : undefined;
  const [command, ...args] = nested ? [nested.path, ...(nested.args ?? [])] : [given as string | string[]].flat();
  const env = nested?.env ?? entry.env ?? entry.environment ?? entry.envs ?? undefined;
  if (command) return { name, command, args: [...args, ...(entry.args ?? [])], env, cwd: entry.cwd };
  const isBuiltIn =
    isJsonObject(raw) &&
    ('settings' in raw || raw.source === 'extension' || /^(builtin|platform|sdk)$/.test(String(raw.type)));
  if (!isBuiltIn) throw new InputError(`${file}, at ${place}: expected a "url" or a "command".`);
  return undefined;
}

/** The servers in an MCP client's config, at any depth, and the disabled or built-in ones that are skipped. */
export function readMcpServersFromConfig(
  file: string,
  document: JsonObject,
): { servers: McpServerConfig[]; skipped: SkippedImport[] } {
  const servers = new Map<string, McpServerConfig>();
  const seen = new Set<string>();
  const skipped: SkippedImport[] = [];
  // The outermost go first, and so keep their plain names.
  for (const listed of listServerEntries(document).sort((a, b) => a.parents.length - b.parents.length)) {
    const { name, parents, isOff } = listed;
    const place = [...parents, name].join('.');
    const server = isOff ? undefined : readServer(file, place, listed);
    const reason = isOff ? 'the server is switched off' : 'it is built into its client, and has no address or command';
    if (!server) skipped.push({ file, name, reason: `${place}: ${reason}` });
    // Several projects often name one server in the same way.
    if (!server || seen.has(hashJson(server))) continue;
    seen.add(hashJson(server));
    const qualified = `${name}-${win32.basename(parents.at(-1) ?? '')}`;
    const free = [name, qualified].find((each) => !servers.has(each)) ?? `${qualified}-${servers.size}`;
    servers.set(free, { ...server, name: free });
  }
  if (servers.size === 0) throw new InputError(`${file}: it names no server that is switched on.`);
  return { servers: [...servers.values()], skipped };
}
