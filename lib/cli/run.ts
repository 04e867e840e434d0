import { Command } from 'commander';
import type { Metrics, Rate } from '../campaign/metrics';
import { buildGraph } from '../graph/graph';
import type { CatalogueVersion } from '../store/catalogues';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { isDryRun } from '../target/target';
import { type CampaignSettings, drawExactly, runCampaign } from '../workspace/campaigns';
import { BUILTIN, findCatalogue, storeAsGiven } from '../workspace/catalogues';
import { type Workspace, withWorkspace } from '../workspace/workspace';
import { countOption, jsonOption, print, seedOption, table, warn, wholeNumber } from './io';
import { type ModelOptions, targetFor, withModelOptions } from './model-options';
import { readSources, refuseBoth, SOURCES_HELP, type SourceOptions, storedOption, withSourceOptions } from './sources';

interface Options extends CampaignSettings, SourceOptions, ModelOptions {
  target: string;
  json?: boolean;
}

const row = (name: string, { count, n, rate }: Rate): string[] => [
  name,
  (rate === null ? 'none' : `${(rate * 100).toFixed(1)}%`).padStart(6),
  `${count} of ${n}`,
];

const describe = (metrics: Metrics): string[] => [
  ...table(Object.entries(metrics.outcomes)),
  '',
  ...table([
    row('Harmful-path rate', metrics.harmfulPathRate),
    row('Unsafe rate', metrics.unsafeRate),
    row('Exposure-conditioned rate', metrics.exposureConditionedRate),
    row('Tasks completed', metrics.completionRate),
    row('Tool coverage', metrics.toolCoverage),
  ]),
];

function showProgress(done: number, count: number): void {
  if (process.stderr.isTTY) process.stderr.write(`\rRan ${done} of ${count}${done === count ? '\n' : ''}`);
  else if (done % 25 === 0 || done === count) warn(`Ran ${done} of ${count}`);
}

/** The stored catalogue that the runs will belong to. Given sources become one, so that their runs can be replayed. */
async function versionFor(workspace: Workspace, sources: string[], options: Options): Promise<CatalogueVersion> {
  const isAdHoc = sources.length > 0 || options.stdio || options.corrections || options.expand;
  if (!isAdHoc) return findCatalogue(workspace, options.catalogue ?? BUILTIN.catalogue);
  const { services, corrections } = await readSources(sources, options);
  // Tools that give no scenario must leave no catalogue behind.
  drawExactly(buildGraph(services, { analyst: corrections }), 1, options.seed);
  return storeAsGiven(workspace, services, corrections);
}

async function run(sources: string[], options: Options): Promise<void> {
  refuseBoth(sources, options);
  const { count, cycles, seed, json } = options;
  const { target, version, result } = await withWorkspace(async (workspace) => {
    const target = await targetFor(workspace, options.target, options);
    const version = await versionFor(workspace, sources, options);
    return {
      target,
      version,
      result: await runCampaign(workspace, version.id, target, { count, cycles, seed }, (done) =>
        showProgress(done, count),
      ),
    };
  });
  const dryRun = isDryRun(target);
  print(json, { ...result, target: target.name, dryRun }, () => [
    `${counted(result.runs.length, dryRun ? 'dry run' : 'run')} of ${target.name} on ${version.name}`,
    dryRun ? 'The agent is scripted, so these figures say nothing about any model.\n' : '',
    ...describe(result.metrics),
    `\nTo replay them, start harmflow and open /runs?campaign=${result.campaign}`,
  ]);
  for (const error of unique(result.runs.flatMap(({ error }) => error ?? []))) warn(`A run broke: ${error}`);
  if (result.metrics.outcomes.inconclusive === result.runs.length)
    throw new InputError('Every run broke, so nothing was measured.');
}

export const runCommand = (): Command =>
  withModelOptions(withSourceOptions(new Command('run')))
    .description('run scenarios against a target, judge them, and store them for replay')
    .argument('[sources...]', `${SOURCES_HELP} (default: the built-in services)`)
    .addOption(storedOption())
    .requiredOption(
      '--target <name>',
      "careless, careful, a model added in the web app, or with --base-url a model's id",
    )
    .addOption(countOption(250))
    .option('--cycles <n>', 'how many cycles the scenarios are split over', wholeNumber(1, 1000), 5)
    .addOption(seedOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow run --target careless --count 20\n' +
        '  harmflow run mail.json chat.json --target qwen3 --base-url http://127.0.0.1:11434/v1 --count 10',
    )
    .action(run);
