import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { builtinServices } from '../catalog/builtin/builtin';
import { type Approve, importSources, type SourceFile } from '../catalog/import';
import { MAX_FILE_BYTES } from '../catalog/limits';
import { readAtMost } from '../catalog/read-file';
import { type Server, serverAt } from '../catalog/servers';
import type { Service } from '../catalog/tool';
import type { CatalogueVersion } from '../catalog/version';
import { buildGraph, type Graph } from '../graph/graph';
import type { Contents } from '../profile/contents';
import { absentTools, NO_CORRECTIONS } from '../profile/corrections';
import { correctionsFile } from '../profile/files';
import { InputError, isInputError } from '../support/errors';
import { reasonOf, writeWhole } from '../support/files';
import { memo2 } from '../support/memo';
import {
  BUILTIN,
  deploymentFor,
  findCatalogue,
  graphOf,
  storeAsGiven,
  withOperations,
} from '../workspace/catalogues/catalogues';
import { withWorkspace } from '../workspace/open';
import type { Workspace } from '../workspace/workspace';
import { askYesOrNo } from './confirm';
import { warn } from './io';

export const SOURCES_HELP = "files or folders of them, mcpServers files, or MCP servers' addresses";

export interface SourceOptions {
  stdio?: string;
  yes?: boolean;
  expand?: [service: string, file: string][];
  corrections?: string;
  deployment?: string;
  catalogue?: string;
}

function parseExpansion(text: string, earlier: SourceOptions['expand'] = []): SourceOptions['expand'] {
  const [, service, file] = text.match(/^([^=]+)=(.+)$/) ?? [];
  if (!service || !file) throw new InvalidArgumentError('Expected SERVICE=FILE.');
  return [...earlier, [service, file]];
}

export const withSourceOptions = (command: Command): Command =>
  command
    .option('--stdio <service>', 'take the arguments after -- as a command that starts an MCP server')
    .option('--yes', 'start MCP servers without asking')
    .option('--expand <service=file>', "the OpenAPI file behind a service's dispatcher", parseExpansion)
    .option('--corrections <file>', 'corrections exported from the Catalogue screen')
    .option('--deployment <file>', 'your domains, scopes, data classes, limits and sample responses');

export const fromOption = (): Option =>
  new Option('--from <file>', 'take the scenarios from a recipes or scenarios file');

export const storedOption = (): Option =>
  new Option('--catalogue <name>', 'use a stored catalogue, with its corrections').conflicts([
    'stdio',
    'expand',
    'corrections',
    'deployment',
  ]);

function reading<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(`${name}: ${reasonOf(cause)}.`, { cause });
  }
}

export const isFolder = (name: string): boolean => reading(name, () => statSync(name).isDirectory());

export const readFile = (name: string): SourceFile => ({
  name,
  bytes: reading(name, () => readAtMost(name, MAX_FILE_BYTES)),
});

export const writeFile = (name: string, text: string): void => reading(name, () => writeWhole(name, text));

/** Into a file, or else to standard output as it is. */
export const emit = (text: string, out?: string): void =>
  void (out ? writeFile(out, text) : process.stdout.write(text));

export function filesAt(name: string): SourceFile[] {
  if (!isFolder(name)) return [readFile(name)];
  const inside = reading(name, () => readdirSync(name)).filter((file) => /^[^.].*\.(jsonl?|ya?ml)$/i.test(file));
  if (inside.length === 0) throw new InputError(`${name}: the folder holds no JSON or YAML file.`);
  return inside.sort().map((file) => readFile(join(name, file)));
}

const askFirst =
  (yes?: boolean): Approve =>
  async (commands) => {
    warn(
      `Listing these servers' tools runs them as programs on this machine:\n${commands.map((line) => `  ${line}`).join('\n')}`,
    );
    if (yes) return;
    if (!process.stdin.isTTY) throw new InputError('Nothing was started. Pass --yes to start them.');
    if (!(await askYesOrNo('Start them?'))) throw new InputError('Nothing was started.');
  };

const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

function split(sources: string[], stdio?: string): [SourceFile[], Server[]] {
  if (!stdio)
    return [
      sources.filter((each) => !isAddress(each)).flatMap(filesAt),
      sources.filter(isAddress).map((url) => serverAt(url)),
    ];
  const [command, ...args] = sources;
  if (!command) throw new InputError('Give the command after --, as in: --stdio files -- npx -y some-server');
  return [[], [{ name: stdio, command, args }]];
}

export function warnOfSkipped(services: readonly Service[]): void {
  for (const { file, name, reason } of services.flatMap((service) => service.skipped))
    warn(`Skipped ${name} in ${file}: ${reason}`.replaceAll('\n', ' '));
}

export async function readSources(sources: string[], options: SourceOptions): Promise<Omit<Contents, 'opinions'>> {
  const corrections = options.corrections ? correctionsFile.read(readFile(options.corrections)) : NO_CORRECTIONS;
  const given = sources.length > 0 || options.stdio;
  let services = given
    ? await importSources(...split(sources, options.stdio), askFirst(options.yes))
    : builtinServices();
  for (const [service, file] of options.expand ?? []) services = withOperations(services, service, readFile(file));
  warnOfSkipped(services);
  for (const id of absentTools(corrections, services))
    warn(`${options.corrections} corrects ${id}, which is not among these tools.`);
  const deployment = options.deployment
    ? deploymentFor({ services, corrections }, readFile(options.deployment))
    : undefined;
  return { services, corrections, deployment };
}

export function refuseBoth(sources: string[], { catalogue }: SourceOptions): void {
  if (catalogue && sources.length > 0)
    throw new InputError('Give files or --catalogue, not both. `harmflow add` puts files in a catalogue.');
}

/** The graph of a stored catalogue, of the sources given, or else of the built-in services. */
export async function graphFor(sources: string[], options: SourceOptions, open?: Workspace): Promise<Graph> {
  refuseBoth(sources, options);
  // Whatever runs on the built-in services does so with their stored corrections and deployment.
  const stored = options.catalogue ?? (open && !isGiven(sources, options) ? BUILTIN.catalogue : undefined);
  if (!stored) return graphOfGiven(await readOnce(options, sources));
  return withWorkspace(async (workspace) => graphOf(workspace, (await findCatalogue(workspace, stored)).id), open);
}

export const isGiven = (sources: string[], { stdio, corrections, expand, deployment }: SourceOptions): boolean =>
  sources.length > 0 || Boolean(stdio ?? corrections ?? expand ?? deployment);

const graphOfGiven = ({ services, corrections, deployment }: Omit<Contents, 'opinions'>): Graph =>
  buildGraph(services, { analyst: corrections, deployment });

// A command that needs both the graph and a stored version must not start a server twice.
const readOnce = memo2((options: SourceOptions, sources: string[]) => readSources(sources, options));

/** The stored catalogue that runs will belong to. Given sources become one, so that their runs can be replayed. */
export async function versionFor(
  workspace: Workspace,
  sources: string[],
  options: SourceOptions,
): Promise<CatalogueVersion> {
  if (isGiven(sources, options)) return storeAsGiven(workspace, await readOnce(options, sources));
  return findCatalogue(workspace, options.catalogue ?? BUILTIN.catalogue);
}
