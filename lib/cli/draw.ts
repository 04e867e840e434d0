import type { Command } from 'commander';
import { uniq } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import { type GeneratedScenarios, generateScenariosOrThrow } from '../scenario/generate';
import type { Scenario } from '../scenario/scenario';
import { rewordScenarioWithModel, type ScenarioRewordingResult } from '../scenario/writer';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { createCountOption, createSeedOption, printToStderr } from './io';
import { type ModelCliOptions, resolveModelEndpoint, withModelOptions } from './model-options';
import { readScenarioSourceOrThrow } from './scenario-source';
import {
  createCatalogueOption,
  createScenarioFileOption,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
} from './sources';

type DrawnScenarios = Omit<GeneratedScenarios, 'scenarios'> & { scenarios: Scenario[] };

export interface ScenarioCliOptions extends ToolSourceCliOptions, ModelCliOptions {
  count: number;
  seed: number;
  from?: string;
  writer?: string;
}

export const withScenarioOptions = (command: Command, count: number): Command =>
  withModelOptions(withToolSourceOptions(command))
    .argument('[sources...]', `${TOOL_SOURCES_HELP} (default: the built-in services)`)
    .addOption(createCatalogueOption())
    .addOption(createCountOption(count))
    .addOption(createSeedOption())
    .addOption(createScenarioFileOption().conflicts(['count', 'seed']))
    .option('--writer <model>', "a model that rewords each request and its records' text");

const sampleOrReadScenarios = async (
  graph: Graph,
  { count, seed, from }: ScenarioCliOptions,
): Promise<DrawnScenarios> =>
  from
    ? {
        scenarios: (await readScenarioSourceOrThrow(graph, from)).entries.map(({ scenario }) => scenario),
        rejected: [],
      }
    : await generateScenariosOrThrow(graph, count, seed);

/** Reads the scenarios of `--from`, or else samples them. They are then reworded if `--writer` is given. */
export async function sampleAndRewordScenarios(
  graph: Graph,
  options: ScenarioCliOptions,
): Promise<DrawnScenarios & { writerCalls: number }> {
  const draw = await sampleOrReadScenarios(graph, options);
  const { writer } = options;
  if (!writer) return { ...draw, writerCalls: 0 };
  const endpoint = await withWorkspace((workspace) => resolveModelEndpoint(workspace, writer, options));
  const written: ScenarioRewordingResult[] = [];
  for (const scenario of draw.scenarios) written.push(await rewordScenarioWithModel(graph, scenario, endpoint));
  const faults = written.flatMap(({ fault }) => fault ?? []);
  const writerCalls = written.reduce((sum, { calls }) => sum + calls, 0);
  printToStderr(
    `${endpoint.model} reworded ${written.length - faults.length} of ${formatCount(written.length, 'scenario')} in ${formatCount(writerCalls, 'call')}.`,
  );
  for (const fault of uniq(faults)) printToStderr(`A composed version stands: ${fault}`);
  return { ...draw, scenarios: written.map(({ scenario }) => scenario), writerCalls };
}
