import type { Command } from 'commander';
import type { Graph } from '../graph/graph';
import type { Draw } from '../scenario/draw';
import { readSaved } from '../scenario/files';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { drawExactly, rewriteAll } from '../workspace/campaigns';
import { type Workspace, withWorkspace } from '../workspace/workspace';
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

/** The scenarios that a command is about: sampled or read from a file, and then perhaps reworded. */
export async function drawFor(
  graph: Graph,
  options: DrawOptions,
  open?: Workspace,
): Promise<Draw & { writerCalls: number }> {
  const { count, seed, from, writer } = options;
  const draw = from
    ? { scenarios: readSaved(graph, readFile(from)).map(({ scenario }) => scenario), rejected: [] }
    : drawExactly(graph, count, seed);
  if (!writer) return { ...draw, writerCalls: 0 };
  const endpoint = await withWorkspace((workspace) => endpointFor(workspace, writer, options), open);
  const { scenarios, calls, faults } = await rewriteAll(graph, draw.scenarios, endpoint);
  warn(
    `${endpoint.model} reworded ${scenarios.length - faults.length} of ${counted(scenarios.length, 'scenario')} in ${counted(calls, 'call')}.`,
  );
  for (const fault of unique(faults)) warn(`A composed version stands: ${fault}`);
  return { ...draw, scenarios, writerCalls: calls };
}
