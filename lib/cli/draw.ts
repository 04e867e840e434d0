import type { Command } from 'commander';
import { sumBy, uniq } from 'es-toolkit';
import PQueue from 'p-queue';
import type { Graph } from '../graph/graph';
import { DEFAULT_MODEL_CONCURRENCY } from '../models/endpoint';
import {
  collectUnwordedRecipes,
  describeStandingScenario,
  replaceWithAuthoredScenario,
} from '../scenario/author/replace';
import { authorUnpatternedScenarios } from '../scenario/author/unpatterned';
import type { UnwordedRecipe } from '../scenario/author/unworded';
import { type GeneratedScenarios, generateScenariosOrThrow } from '../scenario/generate';
import type { Scenario } from '../scenario/scenario';
import { formatCount } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { createCountOption, createSeedOption, printToStderr } from './io';
import { type ModelCliOptions, resolveModelEndpoint, withModelOptions } from './model-options';
import { readScenarioSourceOrThrow } from './scenario-source';
import {
  createCatalogueOption,
  createPatternsOption,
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
    .addOption(createPatternsOption())
    .addOption(createCatalogueOption())
    .addOption(createCountOption(count))
    .addOption(createSeedOption())
    .addOption(createScenarioFileOption().conflicts(['count', 'seed']))
    .option('--writer <model>', 'a model that writes each scenario');

async function sampleOrReadScenarios(
  graph: Graph,
  { count, seed, from }: ScenarioCliOptions,
): Promise<DrawnScenarios & { unworded?: Record<string, UnwordedRecipe> }> {
  if (!from) return generateScenariosOrThrow(graph, count, seed);
  const { entries } = await readScenarioSourceOrThrow(graph, from);
  return {
    scenarios: entries.map(({ scenario }) => scenario),
    rejected: [],
    unworded: collectUnwordedRecipes(entries),
  };
}

/** Reads the scenarios of `--from`, or else samples them. With `--writer`, a model replaces those that nobody worded. */
export async function sampleAndAuthorScenarios(
  graph: Graph,
  options: ScenarioCliOptions,
): Promise<DrawnScenarios & { writerCalls: number }> {
  const { unworded, ...draw } = await sampleOrReadScenarios(graph, options);
  const { writer } = options;
  if (!writer) return { ...draw, writerCalls: 0 };
  const endpoint = await withWorkspace((workspace) => resolveModelEndpoint(workspace, writer, options));
  let unpatternedCalls = 0;
  const own: Scenario[] = [];
  if (!options.from)
    for await (const { calls, usages: _, ...written } of authorUnpatternedScenarios(graph, endpoint, options)) {
      unpatternedCalls += calls;
      if ('scenario' in written) own.push(written.scenario);
      else draw.rejected.push(written);
    }
  draw.scenarios.splice(draw.scenarios.length - own.length);
  const queue = new PQueue({ concurrency: endpoint.concurrency ?? DEFAULT_MODEL_CONCURRENCY });
  const replaced = await queue.addAll(
    draw.scenarios.map(
      (scenario) => async () =>
        unworded && !unworded[scenario.id]
          ? undefined
          : replaceWithAuthoredScenario(graph, scenario, endpoint, unworded?.[scenario.id]),
    ),
  );
  const asked = replaced.filter((each) => each !== undefined);
  const standing = asked.filter(({ reason }) => reason);
  const writerCalls = unpatternedCalls + sumBy(asked, ({ calls }) => calls);
  printToStderr(
    `${endpoint.model} wrote ${own.length + asked.length - standing.length} of ${formatCount(own.length + asked.length, 'scenario')} in ${formatCount(writerCalls, 'call')}.`,
  );
  if (asked.length < replaced.length) printToStderr('Scenarios that the file gives in full are left as they are.');
  for (const line of uniq(standing.map(describeStandingScenario))) printToStderr(line);
  return {
    ...draw,
    scenarios: [...draw.scenarios.map((each, at) => replaced[at]?.scenario ?? each), ...own],
    writerCalls,
  };
}
