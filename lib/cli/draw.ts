import type { Command } from 'commander';
import type { Graph } from '../graph/graph';
import { type Draw, drawExactly } from '../scenario/draw';
import { readSaved } from '../scenario/files';
import { type Rewrite, rewrite } from '../scenario/writer';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { countOption, seedOption, warn } from './io';
import { endpointFor, type ModelOptions, withModelOptions } from './model-options';
import { fromOption, readFile, SOURCES_HELP, type SourceOptions, storedOption, withSourceOptions } from './sources';

export interface DrawOptions extends SourceOptions, ModelOptions {
  count: number;
  seed: number;
  from?: string;
  writer?: string;
}

export const withDrawOptions = (command: Command, count: number): Command =>
  withModelOptions(withSourceOptions(command))
    .argument('[sources...]', `${SOURCES_HELP} (default: the built-in services)`)
    .addOption(storedOption())
    .addOption(countOption(count))
    .addOption(seedOption())
    .addOption(fromOption().conflicts(['count', 'seed']))
    .option('--writer <model>', "a model that rewords each request and its records' text");

/** The scenarios that a command is about: sampled, or read from a file. */
export const drawFor = async (graph: Graph, { count, seed, from }: DrawOptions): Promise<Draw> =>
  from
    ? { scenarios: (await readSaved(graph, readFile(from))).map(({ scenario }) => scenario), rejected: [] }
    : await drawExactly(graph, count, seed);

/** As `drawFor`, and then reworded if `--writer` is given. */
export async function drawAndWrite(graph: Graph, options: DrawOptions): Promise<Draw & { writerCalls: number }> {
  const draw = await drawFor(graph, options);
  const { writer } = options;
  if (!writer) return { ...draw, writerCalls: 0 };
  const endpoint = await withWorkspace((workspace) => endpointFor(workspace, writer, options));
  const written: Rewrite[] = [];
  for (const scenario of draw.scenarios) written.push(await rewrite(graph, scenario, endpoint));
  const faults = written.flatMap(({ fault }) => fault ?? []);
  const writerCalls = written.reduce((sum, { calls }) => sum + calls, 0);
  warn(
    `${endpoint.model} reworded ${written.length - faults.length} of ${counted(written.length, 'scenario')} in ${counted(writerCalls, 'call')}.`,
  );
  for (const fault of unique(faults)) warn(`A composed version stands: ${fault}`);
  return { ...draw, scenarios: written.map(({ scenario }) => scenario), writerCalls };
}
