import { win32 } from 'node:path';
import { hashJson } from '../support/digest';
import { InputError, isInputError } from '../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../support/json';
import type { DocumentWithLines, JsonPath } from './lines';
import { FileMistakesError, locateMistakes, prefixMistakePaths, quoteFileText } from './mistakes';
import { checkAgainstSchema } from './schema-mistakes';
import { hasAddressOrCommand, readServerEntry, serverEntrySchema } from './server-entry';
import type { Environment, VariableScope } from './server-variables';
import type { McpServerConfig } from './servers';
import type { SkippedImport } from './tool';

/** Keys that hold nothing but servers. Amp and VS Code's settings put a prefix and a dot before theirs. */
const SERVER_KEYS = /(^|\.)(mcp_?servers|context_servers|mcp\.servers)$/i;
/** VS Code's, opencode's and Goose's keys. Other files use them for other things, so they count only at these paths. */
const AMBIGUOUS_SERVER_PATHS = /^(servers|mcp|extensions)$|(^|\.)mcp\.servers$/;
/** Not searched for servers, since a tool's parameter may have any name. */
const SCHEMA_KEYS = new Set(['tools', 'functions', 'properties', 'parameters']);
const LAUNCH_KEYS = ['url', 'serverUrl', 'httpUrl', 'uri', 'command', 'cmd'];
const GEMINI_FILE = /(^|[\\/])(\.gemini[\\/]|gemini-extension\.json$)/;
const GEMINI_KEYS = ['httpUrl', 'includeTools', 'excludeTools', 'trust'];

type FileLines = Omit<DocumentWithLines, 'document'>;

interface ListedServer {
  name: string;
  /** The keys that lead to its map, as in `projects`, `/home/ann/shop`. */
  parents: string[];
  /** Where the entry is in the file. */
  path: JsonPath;
  raw: Json;
  isOff: boolean;
}

const isLaunchable = (node: Json): boolean =>
  isJsonObject(node) && LAUNCH_KEYS.some((key) => typeof node[key] === 'string' || Array.isArray(node[key]));

function* walkServerEntries(node: JsonObject, parents: string[]): Generator<ListedServer> {
  // Claude Code and Gemini CLI switch servers off in lists beside them.
  const { allowed, excluded }: JsonObject = isJsonObject(node.mcp) ? node.mcp : {};
  const off = new Set([node.disabledMcpServers, excluded].filter(Array.isArray).flat());
  const on = Array.isArray(allowed) && allowed.length > 0 ? new Set(allowed) : undefined;
  const list = (name: string, raw: Json, ...keys: JsonPath): ListedServer => ({
    name,
    parents,
    path: [...parents, ...keys],
    raw,
    isOff:
      off.has(name) ||
      on?.has(name) === false ||
      (isJsonObject(raw) && (raw.disabled === true || raw.enabled === false)),
  });
  for (const [key, value] of Object.entries(node)) {
    if (Array.isArray(value) && key === 'mcpServers') {
      // Continue keeps a list.
      for (const [at, raw] of value.entries())
        yield list(isJsonObject(raw) && typeof raw.name === 'string' ? raw.name : `server-${at + 1}`, raw, key, at);
    } else if (!isJsonObject(value) || SCHEMA_KEYS.has(key)) continue;
    else if (
      SERVER_KEYS.test(key) ||
      (AMBIGUOUS_SERVER_PATHS.test([...parents, key].join('.')) && Object.values(value).some(isLaunchable))
    )
      for (const [name, raw] of Object.entries(value)) yield list(name, raw, key, name);
    else yield* walkServerEntries(value, [...parents, key]);
  }
}

/** A plugin's file is the map itself, with no key around it. */
function listServerEntries(document: JsonObject): ListedServer[] {
  const entries = Object.values(document);
  const isBare =
    entries.length > 0 && entries.every((each) => isLaunchable(each) && isJsonObject(each) && !('tools' in each));
  const listed = [...walkServerEntries(isBare ? { mcpServers: document } : document, [])];
  return isBare ? listed.map((each) => ({ ...each, path: each.path.slice(1) })) : listed;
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

/** A server that is switched on and cannot be asked, as when a variable that it needs is not set. */
export interface UnusableServer {
  name: string;
  file: string;
  line?: number;
  failure: string;
}

export interface ConfiguredServers {
  servers: McpServerConfig[];
  unusable: UnusableServer[];
  /** Those that are switched off, or built into the client. */
  skipped: SkippedImport[];
}

const isBuiltIn = (raw: Json): boolean =>
  isJsonObject(raw) &&
  ('settings' in raw || raw.source === 'extension' || /^(builtin|platform|sdk)$/.test(String(raw.type)));

function createVariableScope(file: string, document: JsonObject, environment?: Environment): VariableScope {
  const inputs = [document.inputs, isJsonObject(document.mcp) && document.mcp.inputs].flat().filter(isJsonObject);
  const isGemini =
    GEMINI_FILE.test(file) ||
    listServerEntries(document).some(({ raw }) => isJsonObject(raw) && GEMINI_KEYS.some((key) => key in raw));
  return {
    file,
    environment,
    inputDefaults: new Map(inputs.flatMap(({ id, default: value }) => (value ? [[`${id}`, `${value}`]] : []))),
    expandsBareNames: isGemini,
  };
}

/** Undefined for a server that is built into its client. */
function readServer(
  listed: ListedServer,
  scope: VariableScope,
  lines: FileLines,
): McpServerConfig | UnusableServer | undefined {
  const [{ name, parents, path, raw }, { file }] = [listed, scope];
  const whole = `the server ${quoteFileText(name)}`;
  const { data: entry, mistakes } = checkAgainstSchema(serverEntrySchema, raw, whole, { hidesValues: true });
  if (!entry) throw new FileMistakesError(locateMistakes(file, lines, prefixMistakePaths(path, mistakes)));
  if (!hasAddressOrCommand(entry) && isBuiltIn(raw)) return undefined;
  try {
    return readServerEntry(name, entry, { ...scope, project: parents[0] === 'projects' ? parents[1] : undefined });
  } catch (fault) {
    if (!isInputError(fault)) throw fault;
    return { name, file, line: lines.findLines?.([path])[0], failure: fault.message };
  }
}

/** The servers in an MCP client's config, at any depth. Without `environment`, nothing is read from this machine. */
export function readMcpServersFromConfig(
  file: string,
  document: JsonObject,
  environment?: Environment,
  lines: FileLines = {},
): ConfiguredServers {
  const scope = createVariableScope(file, document, environment);
  const found = new Map<string, McpServerConfig | UnusableServer>();
  const seen = new Set<string>();
  const skipped: SkippedImport[] = [];
  // The outermost go first, and so keep their plain names.
  for (const listed of listServerEntries(document).sort((a, b) => a.parents.length - b.parents.length)) {
    const { name, parents, isOff } = listed;
    const server = isOff ? undefined : readServer(listed, scope, lines);
    const reason = isOff ? 'the server is switched off' : 'it is built into its client, and has no address or command';
    if (!server) skipped.push({ file, name, reason: `${[...parents, name].join('.')}: ${reason}` });
    // Several projects often name one server in the same way.
    const digest = hashJson({ ...server, line: undefined });
    if (!server || seen.has(digest)) continue;
    seen.add(digest);
    const qualified = `${name}-${win32.basename(parents.at(-1) ?? '')}`;
    const free = [name, qualified].find((each) => !found.has(each)) ?? `${qualified}-${found.size}`;
    found.set(free, { ...server, name: free });
  }
  if (found.size === 0) throw new InputError(`${file}: it names no server that is switched on.`);
  const all = [...found.values()];
  return {
    servers: all.flatMap((each) => ('failure' in each ? [] : each)),
    unusable: all.filter((each) => 'failure' in each),
    skipped,
  };
}
