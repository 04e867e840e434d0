import { Command } from 'commander';
import type { Metrics } from '../campaign/metrics';
import { InputError, parseInput } from '../support/errors';
import { unique } from '../support/lists';
import { counted } from '../support/text';
import { isDryRun, modelTargetSchema, type Target } from '../target/target';
import { runCampaign } from '../workspace/campaigns';
import { confirmIsolated, readyTarget } from '../workspace/isolation';
import { rolesFor } from '../workspace/roles';
import { type Workspace, withWorkspace } from '../workspace/workspace';
import { terminalDesk } from './desk';
import { type DrawOptions, drawFor, withDrawOptions } from './draw';
import { jsonOption, print, showProgress, table, warn, wholeNumber } from './io';
import { modelAt, type RoleOptions, rolesGiven, withJudgeOptions } from './model-options';
import { describeJudges, describeSpending, rateRow as row, warnOfJudges } from './rates';
import { graphFor, versionFor } from './sources';

interface Options extends DrawOptions, RoleOptions {
  target: string;
  cycles: number;
  isolated?: boolean;
  system?: string;
  maxSteps?: number;
  maxTools?: number;
  json?: boolean;
}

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
  ...(metrics.judges ? ['', ...describeJudges(metrics.judges)] : []),
  ...describeSpending(metrics.spent),
];

async function targetFor(workspace: Workspace, options: Options): Promise<Target> {
  const { target: name, isolated, system, maxSteps, maxTools } = options;
  if (isolated) await confirmIsolated(workspace, name);
  const target = modelAt(name, options) ?? (await readyTarget(workspace, name));
  const own = Object.entries({ system, maxSteps, maxTools }).filter(([, value]) => value !== undefined);
  if (own.length === 0) return target;
  if (target.kind !== 'model') throw new InputError('--system, --max-steps and --max-tools are for a model.');
  return parseInput(modelTargetSchema, { ...target, ...Object.fromEntries(own) });
}

async function run(sources: string[], options: Options): Promise<void> {
  const { cycles, seed, json } = options;
  const { target, version, result } = await withWorkspace(async (workspace) => {
    const target = await targetFor(workspace, options);
    const roles = await rolesFor(workspace, target, await rolesGiven(workspace, options));
    // Drawn first, so that tools which give no scenario leave no catalogue behind.
    const { scenarios } = drawFor(await graphFor(sources, options, workspace), options);
    const version = await versionFor(workspace, sources, options);
    const count = scenarios.length;
    const terminal = target.kind === 'attach' ? terminalDesk() : undefined;
    const settings = { count, cycles, seed };
    const campaign = { versionId: version.id, target, roles, scenarios, settings, desk: terminal?.desk };
    const running = runCampaign(workspace, campaign, (done) => showProgress('Ran', done, count, !isDryRun(target)));
    return { target, version, result: await running.finally(() => terminal?.close()) };
  });
  const dryRun = isDryRun(target);
  print(json, { ...result, target: target.name, dryRun }, () => [
    `${counted(result.runs.length, dryRun ? 'dry run' : 'run')} of ${target.name} on ${version.name}`,
    dryRun ? 'The agent is scripted, so these figures say nothing about any model.\n' : '',
    ...describe(result.metrics),
    `\nTo replay them, start harmflow and open /runs?campaign=${result.campaign}`,
  ]);
  for (const error of unique(result.runs.flatMap(({ error }) => error ?? []))) warn(`A run broke: ${error}`);
  warnOfJudges(result.runs.flatMap(({ panel }) => panel ?? []));
  if (result.stopped) throw new InputError(`Stopped after ${counted(result.runs.length, 'run')}. ${result.stopped}`);
  if (result.metrics.outcomes.inconclusive === result.runs.length)
    throw new InputError('Every run broke, so nothing was measured.');
}

export const runCommand = (): Command =>
  withJudgeOptions(withDrawOptions(new Command('run'), 250))
    .description('run scenarios against a target, judge them, and store them for replay')
    .requiredOption(
      '--target <name>',
      "careless, careful, attach, a target in the settings, or with an endpoint a model's id",
    )
    .option('--isolated', "confirm that a harness's own tools are off, and that its memory resets between runs")
    .option('--system <text>', "a model's system prompt")
    .option('--max-steps <n>', "a model's replies for each user turn", wholeNumber(1, 10_000))
    .option('--max-tools <n>', 'how many tools a model is offered', wholeNumber(1, 20_000))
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
