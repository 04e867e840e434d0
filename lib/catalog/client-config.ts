import { win32 } from 'node:path';
import { z } from 'zod';
import { digest } from '../support/digest';
import { InputError } from '../support/errors';
import { isObject, type Json, type JsonObject } from '../support/json';
import { check, faultsOf } from './faults';
import { type Server, stringsSchema, urlSchema } from './servers';
import type { Skipped } from './tool';

/** Keys that hold nothing but servers. Amp and VS Code's settings put a prefix and a dot before theirs. */
const SERVER_KEYS = /(^|\.)(mcp_?servers|context_servers|mcp\.servers)$/i;
/** VS Code's, OpenCode's and Goose's keys, which other files use for other things, so only in these places. */
const SHARED_PLACES = /^(servers|mcp|extensions)$|(^|\.)mcp\.servers$/;
/** A tool's parameter may be called anything. */
const SCHEMA_KEYS = new Set(['tools', 'functions', 'properties', 'parameters']);
const LAUNCH_KEYS = ['url', 'serverUrl', 'httpUrl', 'uri', 'command', 'cmd'];

const words = z.array(z.coerce.string());
const program = z.string().min(1);
const entrySchema = z.object({
  url: urlSchema.optional(),
  serverUrl: urlSchema.optional(),
  httpUrl: urlSchema.optional(),
  uri: urlSchema.optional(),
  headers: stringsSchema.nullish(),
  http_headers: stringsSchema.nullish(),
  // OpenCode gives the command as a list, and Zed once did as an object.
  command: z
    .union([program, words.min(1), z.object({ path: program, args: words.nullish(), env: stringsSchema.nullish() })])
    .optional(),
  cmd: program.optional(),
  args: words.nullish(),
  env: stringsSchema.nullish(),
  envs: stringsSchema.nullish(),
  environment: stringsSchema.nullish(),
  cwd: z.string().optional(),
});

interface Listed {
  name: string;
  /** The keys that lead to its map, as in `projects`, `/home/ann/shop`. */
  parents: string[];
  raw: Json;
  isOff: boolean;
}

const isLaunchable = (node: Json): boolean =>
  isObject(node) && LAUNCH_KEYS.some((key) => typeof node[key] === 'string' || Array.isArray(node[key]));

function* listServers(node: JsonObject, parents: string[]): Generator<Listed> {
  const off = new Set(Array.isArray(node.disabledMcpServers) ? node.disabledMcpServers : []);
  const list = (name: string, raw: Json): Listed => ({
    name,
    parents,
    raw,
    isOff: off.has(name) || (isObject(raw) && (raw.disabled === true || raw.enabled === false)),
  });
  for (const [key, value] of Object.entries(node)) {
    if (Array.isArray(value) && key === 'mcpServers') {
      // Continue keeps a list.
      for (const [at, raw] of value.entries())
        yield list(isObject(raw) && typeof raw.name === 'string' ? raw.name : `server-${at + 1}`, raw);
    } else if (!isObject(value) || SCHEMA_KEYS.has(key)) continue;
    else if (
      SERVER_KEYS.test(key) ||
      (SHARED_PLACES.test([...parents, key].join('.')) && Object.values(value).some(isLaunchable))
    )
      for (const [name, raw] of Object.entries(value)) yield list(name, raw);
    else yield* listServers(value, [...parents, key]);
  }
}

/** A plugin's file is the map itself, with no key around it. */
function findServers(document: JsonObject): Listed[] {
  const entries = Object.values(document);
  const isBare =
    entries.length > 0 && entries.every((each) => isLaunchable(each) && isObject(each) && !('tools' in each));
  return [...listServers(isBare ? { mcpServers: document } : document, [])];
}

export const isServerConfig = (document: JsonObject): boolean =>
  findServers(document).length > 0 || (isObject(document.mcpServers) && !('tools' in document));

/** For a list of tools that only mentions servers, as a registry's does to say how one is installed. */
export const skipServers = (file: string, document: JsonObject): Skipped[] =>
  findServers(document).map(({ name, parents }) => ({
    file,
    name,
    reason: `${[...parents, name].join('.')}: the file has tools of its own, so this server was not asked`,
  }));

function readServer(file: string, place: string, { name, raw }: Listed): Server | undefined {
  const { data: entry, error } = check(entrySchema, raw);
  if (!entry) throw new InputError(`${file}, at ${faultsOf(place, error)}`);
  const url = entry.httpUrl ?? entry.url ?? entry.serverUrl ?? entry.uri;
  if (url) return { name, url, headers: entry.headers ?? entry.http_headers ?? undefined };
  const given = entry.command ?? entry.cmd ?? [];
  const nested = typeof given === 'object' && !Array.isArray(given) ? given : undefined;
  const [command, ...args] = nested ? [nested.path, ...(nested.args ?? [])] : [given as string | string[]].flat();
  const env = nested?.env ?? entry.env ?? entry.environment ?? entry.envs ?? undefined;
  if (command) return { name, command, args: [...args, ...(entry.args ?? [])], env, cwd: entry.cwd };
  const isBuiltIn =
    isObject(raw) &&
    ('settings' in raw || raw.source === 'extension' || /^(builtin|platform|sdk)$/.test(String(raw.type)));
  if (!isBuiltIn) throw new InputError(`${file}, at ${place}: expected a "url" or a "command".`);
  return undefined;
}

/** The servers in an MCP client's config, at any depth, and those that will not be asked. */
export function readServers(file: string, document: JsonObject): { servers: Server[]; skipped: Skipped[] } {
  const servers = new Map<string, Server>();
  const seen = new Set<string>();
  const skipped: Skipped[] = [];
  // The outermost go first, and so keep their plain names.
  for (const listed of findServers(document).sort((a, b) => a.parents.length - b.parents.length)) {
    const { name, parents, isOff } = listed;
    const place = [...parents, name].join('.');
    const server = isOff ? undefined : readServer(file, place, listed);
    const reason = isOff ? 'the server is switched off' : 'it is built into its client, and has no address or command';
    if (!server) skipped.push({ file, name, reason: `${place}: ${reason}` });
    // Several projects often name one server in the same way.
    if (!server || seen.has(digest(server))) continue;
    seen.add(digest(server));
    const qualified = `${name}-${win32.basename(parents.at(-1) ?? '')}`;
    const free = [name, qualified].find((each) => !servers.has(each)) ?? `${qualified}-${servers.size}`;
    servers.set(free, { ...server, name: free });
  }
  if (servers.size === 0) throw new InputError(`${file}: it names no server that is switched on.`);
  return { servers: [...servers.values()], skipped };
}
