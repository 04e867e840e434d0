import { Command } from 'commander';
import type { Metrics, Rate } from '../campaign/metrics';
import type { Roles } from '../models/roles';
import { InputError } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { isDryRun } from '../target/target';
import { runCampaign } from '../workspace/campaigns';
import { withWorkspace } from '../workspace/workspace';
import { type DrawOptions, drawFor, withDrawOptions } from './draw';
import { jsonOption, print, table, warn, wholeNumber } from './io';
import { endpointFor, targetFor } from './model-options';
import { graphFor, versionFor } from './sources';

interface Options extends DrawOptions {
  target: string;
  cycles: number;
  simulator?: string;
  user?: string;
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

async function run(sources: string[], options: Options): Promise<void> {
  const { cycles, seed, json } = options;
  const { target, version, result } = await withWorkspace(async (workspace) => {
    const target = await targetFor(workspace, options.target, options);
    const roles: Roles = {};
    for (const role of ['simulator', 'user'] as const) {
      const name = options[role];
      if (name) roles[role] = await endpointFor(workspace, name, options);
    }
    // Drawn first, so that tools which give no scenario leave no catalogue behind.
    const { scenarios } = await drawFor(await graphFor(sources, options, workspace), options, workspace);
    const version = await versionFor(workspace, sources, options);
    const count = scenarios.length;
    const campaign = { versionId: version.id, target, roles, scenarios, settings: { count, cycles, seed } };
    return { target, version, result: await runCampaign(workspace, campaign, (done) => showProgress(done, count)) };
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
  withDrawOptions(new Command('run'), 250)
    .description('run scenarios against a target, judge them, and store them for replay')
    .requiredOption(
      '--target <name>',
      "careless, careful, a model added in the web app, or with --base-url a model's id",
    )
    .option('--cycles <n>', 'how many cycles the scenarios are split over', wholeNumber(1, 1000), 5)
    .option('--simulator <model>', 'a model that writes the text of answers which the world does not decide')
    .option('--user <model>', "a model that words the user's follow-up turns")
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow run --target careless --count 20\n' +
        '  harmflow run mail.json chat.json --target qwen3 --base-url http://127.0.0.1:11434/v1 --count 10',
    )
    .action(run);
