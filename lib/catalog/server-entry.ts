import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { mapValues } from 'es-toolkit';
import { z } from 'zod';
import { maskCredentials } from '../support/credentials';
import { InputError } from '../support/errors';
import { parseCommandLine, splitIntoArguments } from './command-line';
import { VariableExpander, type VariableScope } from './server-variables';
import {
  httpUrlSchema,
  type LocalMcpServer,
  type McpServerConfig,
  type OAuthClientSettings,
  type RemoteMcpServer,
  stringRecordSchema,
} from './servers';
import { readToolFilter, toolFilterKeysSchema } from './tool-filter';

const argumentsSchema = z.array(z.coerce.string());
const programSchema = z.string().trim().min(1);
const textSchema = z.string().nullish();
const settingsSchema = stringRecordSchema.nullish();
const scopesSchema = z.union([z.string(), z.array(z.string()).transform((all) => all.join(' '))]).nullish();
const portSchema = z.number().nullish();

const oauthSchema = z
  .object({
    clientId: textSchema,
    client_id: textSchema,
    CLIENT_ID: textSchema,
    clientSecret: textSchema,
    client_secret: textSchema,
    CLIENT_SECRET: textSchema,
    scope: scopesSchema,
    scopes: scopesSchema,
    redirectUri: textSchema,
    redirect_uri: textSchema,
    callback_url: textSchema,
    callbackPort: portSchema,
    callback_port: portSchema,
    redirect_port: portSchema,
  })
  .optional()
  // Some clients have a switch or a word here.
  .catch(undefined);

/** One server in a client's config, with the keys of every client. */
export const serverEntrySchema = toolFilterKeysSchema.extend({
  url: textSchema,
  serverUrl: textSchema,
  httpUrl: textSchema,
  uri: textSchema,
  type: z.unknown().optional(),
  transport: z.unknown().optional(),
  headers: settingsSchema,
  http_headers: settingsSchema,
  env_http_headers: settingsSchema,
  bearer_token_env_var: textSchema,
  oauth: oauthSchema,
  auth: oauthSchema,
  scopes: scopesSchema,
  // opencode gives the command as a list, and Zed once did as an object.
  command: z
    .union([
      programSchema,
      argumentsSchema.min(1),
      z.object({ path: programSchema, args: argumentsSchema.nullish(), env: settingsSchema }),
    ])
    .optional(),
  cmd: programSchema.optional(),
  args: z.union([argumentsSchema, z.string()]).nullish(),
  env: settingsSchema,
  envs: settingsSchema,
  environment: settingsSchema,
  env_vars: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).nullish(),
  env_keys: z.array(z.string()).nullish(),
  envFile: textSchema,
  cwd: textSchema,
});
export type ServerEntry = z.infer<typeof serverEntrySchema>;

const findAddress = (entry: ServerEntry): string | undefined =>
  entry.httpUrl || entry.url || entry.serverUrl || entry.uri || undefined;

export const hasAddressOrCommand = (entry: ServerEntry): boolean =>
  Boolean(findAddress(entry) ?? entry.command ?? entry.cmd);

/** The settings whose variable is set. Codex and Goose leave out the others. */
function readOptionalSettings(variableByKey: [string, string][], expander: VariableExpander): Record<string, string> {
  const values = variableByKey.map(([key, name]) => [key, expander.find(name)]);
  return Object.fromEntries(values.filter(([, value]) => value));
}

function readOAuthSettings(entry: ServerEntry, expander: VariableExpander): OAuthClientSettings | undefined {
  const given = entry.oauth ?? entry.auth ?? {};
  const port = given.callbackPort ?? given.callback_port ?? given.redirect_port;
  const settings = Object.entries({
    clientId: given.clientId ?? given.client_id ?? given.CLIENT_ID,
    clientSecret: given.clientSecret ?? given.client_secret ?? given.CLIENT_SECRET,
    scope: given.scope ?? given.scopes ?? entry.scopes,
    redirectUri:
      given.redirectUri ??
      given.redirect_uri ??
      given.callback_url ??
      (port ? `http://localhost:${port}/callback` : ''),
  }).flatMap(([key, value]) => (value ? [[key, expander.expandSetting(value)]] : []));
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}

function readRemoteServer(
  entry: ServerEntry,
  written: string,
  expander: VariableExpander,
): Omit<RemoteMcpServer, 'name'> {
  const url = expander.expandSetting(written).trim();
  const isFromMachine = Boolean(expander.summarise());
  const token = entry.bearer_token_env_var;
  const headers = {
    ...mapValues(entry.headers ?? entry.http_headers ?? {}, (value) => expander.expandSetting(value)),
    ...readOptionalSettings(Object.entries(entry.env_http_headers ?? {}), expander),
    ...(token && { Authorization: `Bearer ${expander.readVariable(token)}` }),
  };
  const oauth = readOAuthSettings(entry, expander);
  expander.assertAllSet();
  if (!httpUrlSchema.safeParse(url).success) throw new InputError('its address must start with http:// or https://.');
  const hasPlainHost = !isFromMachine || /^https?:\/\/[^/?#${}\\]+[/?#]/i.test(written);
  return {
    url,
    writtenUrl: hasPlainHost ? undefined : maskCredentials(written),
    headers,
    isSse: !entry.httpUrl && [entry.type, entry.transport].includes('sse'),
    oauth,
  };
}

function readLocalServer(
  entry: ServerEntry,
  scope: VariableScope,
  expander: VariableExpander,
): Omit<LocalMcpServer, 'name'> {
  const given = entry.command ?? entry.cmd ?? [];
  const nested = typeof given === 'object' && !Array.isArray(given) ? given : undefined;
  const isFile = (path: string): boolean => {
    // A trial, whose variables do not count as read.
    const trial = new VariableExpander(scope);
    return existsSync(resolve(expandHome(trial.expand(entry.cwd ?? '')), expandHome(trial.expand(path))));
  };
  const line =
    typeof given === 'string'
      ? parseCommandLine(given, (path) => Boolean(scope.environment) && isFile(path))
      : { words: nested ? [nested.path, ...(nested.args ?? [])] : (given as string[]), env: {} };
  const words = [
    ...line.words,
    ...(typeof entry.args === 'string' ? splitIntoArguments(entry.args) : (entry.args ?? [])),
  ];
  const forwarded = (entry.env_vars ?? entry.env_keys ?? []).map((name): [string, string] => [name, name]);
  const own = { ...(nested?.env ?? entry.env ?? entry.environment ?? entry.envs), ...line.env };
  const env = {
    ...(entry.envFile && expander.readEnvFile(entry.envFile)),
    ...readOptionalSettings(forwarded, expander),
    ...mapValues(own, (value) => expander.expandSetting(value)),
  };
  const [command = '', ...args] = words.map((word) => expander.expand(word, Object.keys(env)));
  const cwd = entry.cwd ? expandHome(expander.expand(entry.cwd)) : undefined;
  expander.assertAllSet();
  const written = expander.summarise() && { words, cwd: entry.cwd ?? undefined };
  return { command: expandHome(command), args, env, cwd, written };
}

const expandHome = (path: string): string => path.replace(/^~(?=[/\\]|$)/, homedir);

/** Throws an `InputError` if this server cannot be used, with a reason that holds no variable's value. */
export function readServerEntry(name: string, entry: ServerEntry, scope: VariableScope): McpServerConfig {
  if (!hasAddressOrCommand(entry)) throw new InputError('expected a "url" or a "command".');
  const [expander, address] = [new VariableExpander(scope), findAddress(entry)];
  const reached = address
    ? { ...readRemoteServer(entry, address, expander), file: scope.file }
    : readLocalServer(entry, scope, expander);
  return { name, ...reached, toolFilter: readToolFilter(entry), variables: expander.summarise() };
}
