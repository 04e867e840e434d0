import { Command } from 'commander';
import type { Metrics, Rate } from '../campaign/metrics';
import { buildGraph } from '../graph/graph';
import { InputError, must } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { isDryRun } from '../target/target';
import { type CampaignSettings, drawExactly, runCampaign } from '../workspace/campaigns';
import { addServices, BUILTIN, catalogues } from '../workspace/catalogues';
import { findTarget, parseModelTarget } from '../workspace/targets';
import { closeWorkspace, openWorkspace } from '../workspace/workspace';
import { countOption, FILES_HELP, jsonOption, print, readServices, seedOption, table, warn, wholeNumber } from './io';

interface Options extends CampaignSettings {
  target: string;
  baseUrl?: string;
  keyVariable?: string;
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

async function run(files: string[], { target: name, baseUrl, keyVariable, json, ...settings }: Options): Promise<void> {
  if (keyVariable && !baseUrl) throw new InputError('--key-variable goes with --base-url.');
  const services = readServices(files);
  // Before anything is stored: tools that give no scenario must leave no catalogue behind.
  drawExactly(buildGraph(services), 1, settings.seed);
  const workspace = await openWorkspace();
  try {
    const target = baseUrl
      ? parseModelTarget({ model: name, baseUrl, keyVariable })
      : await findTarget(workspace, name);
    const builtin = (await catalogues(workspace)).find(({ catalogue }) => catalogue === BUILTIN.id);
    const version =
      files.length > 0 ? await addServices(workspace, services, { mode: 'replace' }) : must(builtin, BUILTIN.name);
    const result = await runCampaign(workspace, version.id, target, settings, (done) =>
      showProgress(done, settings.count),
    );
    const dryRun = isDryRun(target);
    print(json, { ...result, target: target.name, dryRun }, () => [
      `${counted(result.runs.length, dryRun ? 'dry run' : 'run')} of ${target.name} on ${version.name}`,
      dryRun ? 'The agent is scripted, so these figures say nothing about any model.\n' : '',
      ...describe(result.metrics),
      `\nTo replay them, start harmflow and open /runs?campaign=${result.campaign}`,
    ]);
    const errors = unique(result.runs.flatMap(({ error }) => error ?? []));
    for (const error of errors) warn(`A run broke: ${error}`);
    if (result.metrics.outcomes.inconclusive === result.runs.length)
      throw new InputError('Every run broke, so nothing was measured.');
  } finally {
    await closeWorkspace(workspace);
  }
}

export const runCommand = (): Command =>
  new Command('run')
    .description('run scenarios against a target, judge them, and store them for replay')
    .argument('[files...]', FILES_HELP)
    .requiredOption(
      '--target <name>',
      "careless, careful, a model added in the web app, or with --base-url a model's id",
    )
    .option('--base-url <url>', 'an OpenAI-compatible endpoint')
    .option('--key-variable <name>', "the environment variable that holds the endpoint's key")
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
