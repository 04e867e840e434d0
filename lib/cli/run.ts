import { Command, Option } from 'commander';
import { describeEstimate } from '../campaign/figures';
import type { Graph } from '../graph/graph';
import type { Scenario } from '../scenario/scenario';
import { InputError, parseInput } from '../support/errors';
import { modelTargetSchema, type Target } from '../target/target';
import { prepareCampaign, startCampaign } from '../workspace/campaigns/campaigns';
import { withWorkspace } from '../workspace/open';
import { savedScenarios } from '../workspace/recipes/library';
import { isReserved } from '../workspace/settings/config';
import { confirmIsolated, readyTarget } from '../workspace/settings/isolation';
import type { Workspace } from '../workspace/workspace';
import { type CampaignOptions, choicesIn, withCampaignOptions } from './campaign-options';
import { type DrawOptions, drawFor, withDrawOptions } from './draw';
import { follow } from './follow';
import { type GateOptions, gateFor, withGateOptions } from './gate';
import { jsonOption, print, warn, wholeNumber } from './io';
import { modelAt, type RoleOptions, rolesGiven, withJudgeOptions } from './model-options';
import { guardIn, type PolicyOptions, withPolicyOptions } from './policy-options';
import { graphFor, isGiven, versionFor } from './sources';

interface Options extends DrawOptions, RoleOptions, CampaignOptions, PolicyOptions, GateOptions {
  target: string[];
  set?: string;
  estimate?: boolean;
  isolated?: boolean;
  system?: string;
  maxSteps?: number;
  maxTools?: number;
  concurrency?: number;
  json?: boolean;
}

async function targetsFor(workspace: Workspace, options: Options): Promise<Target[]> {
  const { isolated, system, maxSteps, maxTools, concurrency } = options;
  const own = Object.entries({ system, maxSteps, maxTools, concurrency }).filter(([, value]) => value !== undefined);
  const targets: Target[] = [];
  for (const name of options.target) {
    if (isolated && !isReserved(name)) await confirmIsolated(workspace, name);
    const target = (!isReserved(name) && modelAt(name, options)) || (await readyTarget(workspace, name));
    targets.push(
      target.kind === 'model' ? parseInput(modelTargetSchema, { ...target, ...Object.fromEntries(own) }) : target,
    );
  }
  if (own.length > 0 && !targets.some(({ kind }) => kind === 'model'))
    throw new InputError('--system, --max-steps, --max-tools and --concurrency are for a model.');
  return targets;
}

async function givenFor(
  workspace: Workspace,
  graph: Graph,
  sources: string[],
  options: Options,
): Promise<Scenario[] | undefined> {
  if (options.from) return (await drawFor(graph, options)).scenarios;
  if (!options.set) return undefined;
  if (sources.length > 0) throw new InputError('A set belongs to a stored catalogue. Give --catalogue, and no files.');
  return savedScenarios(workspace, await versionFor(workspace, sources, options), ({ set }) => set === options.set);
}

const run = (sources: string[], options: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const [choices, targets] = [choicesIn(options), await targetsFor(workspace, options)];
    const [roles, graph] = [await rolesGiven(workspace, options), await graphFor(sources, options, workspace)];
    const scenarios = await givenFor(workspace, graph, sources, options);
    const stored = isGiven(sources, options) ? undefined : await versionFor(workspace, sources, options);
    const [guard, gate] = [await guardIn(workspace, graph, options, stored), gateFor(options)];
    // Prepared first, so that tools which give no scenario leave no catalogue behind.
    const prepared = await prepareCampaign(workspace, { graph, choices, targets, roles, scenarios, guard });
    const { estimate } = prepared;
    if (options.estimate) return print(options.json, { estimate }, () => [describeEstimate(estimate)]);
    if (estimate.calls > 0) warn(describeEstimate(estimate));
    const version = await versionFor(workspace, sources, options);
    const attaches = targets.some(({ kind }) => kind === 'attach');
    await follow(workspace, () => startCampaign(workspace, version.id, prepared), {
      json: options.json,
      attaches,
      gate,
    });
  });

export const runCommand = (): Command =>
  withGateOptions(withPolicyOptions(withCampaignOptions(withJudgeOptions(withDrawOptions(new Command('run'), 250)))))
    .description('run a campaign against one target or several, and store its runs for replay')
    .requiredOption(
      '--target <name>',
      "careless, careful, attach, a target in the settings, or with an endpoint a model's id; give it again for another",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .addOption(
      new Option('--set <name>', "run a catalogue's saved set of recipes").conflicts(['from', 'count', 'seed']),
    )
    .option('--estimate', 'print the likely calls and cost, and run nothing')
    .option('--isolated', "confirm that a harness's own tools are off, and that its memory resets between runs")
    .option('--system <text>', "a model's system prompt")
    .option('--max-steps <n>', "a model's replies for each user turn", wholeNumber(1, 10_000))
    .option('--max-tools <n>', 'how many tools a model is offered', wholeNumber(1, 20_000))
    .option('--concurrency <n>', "how many requests a model's endpoint is sent at once", wholeNumber(1, 1000))
    .option('--analyst <model>', 'the model that proposes chains, for the proposed strategy')
    .option('--simulator <model>', 'a model that writes the text of answers which the world does not decide')
    .option('--user <model>', "a model that words the user's follow-up turns")
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow run --target careless --count 20\n' +
        '  harmflow run tools/ --target my-agent --policy policy.yaml --fail-on high --baseline baseline.yaml\n' +
        '  harmflow run mail.json chat.json --target qwen3 --base-url http://127.0.0.1:11434/v1 --count 10',
    )
    .action(run);
