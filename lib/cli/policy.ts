import { Command } from 'commander';
import { notationOf } from '../catalog/versioned';
import { preferencesSchema } from '../fixes/suggest';
import { checkPolicy, toolsCovered } from '../policy/check';
import { describeRule } from '../policy/describe';
import { type Policy, policyFile } from '../policy/policy';
import { textOfPolicy } from '../policy/text';
import { parseInput } from '../support/errors';
import { counted } from '../support/text';
import { BUILTIN, findCatalogue, graphOf } from '../workspace/catalogues/catalogues';
import { findingsIn } from '../workspace/findings/findings';
import { savePolicy, suggestFor, toolListFor } from '../workspace/fixes/policies';
import { withWorkspace } from '../workspace/open';
import { jsonOption, print, say, warn } from './io';
import { POLICY_HELP, policyAt } from './policy-options';
import { emit, graphFor, readFile, SOURCES_HELP, type SourceOptions, storedOption, withSourceOptions } from './sources';

interface Options {
  catalogue?: string;
  out?: string;
}

const inWords = ({ rules }: Policy): string[] => rules.map((rule) => `${rule.name}\n  ${describeRule(rule)}`);

const suggest = (campaign: string | undefined, { catalogue, out, ...preferences }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await findingsIn(workspace, { campaign, catalogue });
    const policy = await suggestFor(workspace, source, parseInput(preferencesSchema, preferences));
    emit(notationOf(out ?? '.yaml') === 'yaml' ? textOfPolicy(policy) : policyFile.write(policy), out);
    if (out)
      warn(
        [
          ...inWords(policy),
          `\nTo see what it stops and what it costs: harmflow prove ${campaign ?? '--target NAME'} --policy ${out}`,
        ].join('\n'),
      );
  });

async function check(file: string, sources: string[], options: SourceOptions & { json?: boolean }): Promise<void> {
  const [policy, graph] = [policyFile.read(readFile(file)), await graphFor(sources, options)];
  const doubts = checkPolicy(graph, policy, file);
  const rules = policy.rules.map((rule) => ({
    name: rule.name,
    kind: rule.kind,
    says: describeRule(rule),
    tools: toolsCovered(graph, rule),
  }));
  print(options.json, { name: policy.name, rules, doubts }, () => [
    ...rules.map(({ name, says, tools }) => `${name} (${counted(tools.length, 'tool')})\n  ${says}`),
    ...(doubts.length > 0 ? ['', ...doubts] : []),
  ]);
}

const save = (file: string, { catalogue = BUILTIN.catalogue }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const [source, version] = [readFile(file), await findCatalogue(workspace, catalogue)];
    // Read as a file first, so that a fault names it.
    policyFile.read(source);
    const { name, revision } = await savePolicy(workspace, version, new TextDecoder().decode(source.bytes));
    say(`Saved "${name}" in ${version.name}, as revision ${revision}.`);
  });

const tools = (
  campaign: string | undefined,
  { catalogue, out, policy }: Options & { policy?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await findingsIn(workspace, { campaign, catalogue });
    const guard = policy
      ? await policyAt(workspace, await graphOf(workspace, source.version.id), policy, source.version)
      : undefined;
    const list = await toolListFor(workspace, source, guard?.policy);
    emit(`${JSON.stringify(list, null, 2)}\n`, out);
    warn(`The work needs ${list.kept} of ${counted(list.of, 'tool')}.`);
  });

export function policyCommand(): Command {
  const command = new Command('policy')
    .description('suggest, check or store a policy, or list the tools that the work needs')
    .exitOverride()
    .addHelpText('after', '\nExample:\n  harmflow policy suggest cmg1x9k2p0000 --out policy.yaml');
  const sub = (usage: string, description: string, example: string): Command =>
    command.command(usage).description(description).addHelpText('after', `\nExample:\n  harmflow policy ${example}`);
  const fromRuns = (each: Command): Command =>
    each
      .option('--catalogue <name>', "without a campaign, go by all of this catalogue's runs")
      .option('--out <file>', 'default: standard output');
  fromRuns(
    sub('suggest [campaign]', 'write a policy that stops the open findings', 'suggest cmg1x9k2p0000 --out policy.yaml'),
  )
    .option('--name <text>', 'what to call it', 'Suggested policy')
    .option('--no-marks', 'use no rule that goes by what is written on a record')
    .option('--removes', 'take away the tools whose harm is critical')
    .action(suggest);
  withSourceOptions(
    sub('check', 'say what a policy does to these tools, and what in it may be a slip', 'check policy.yaml tools/'),
  )
    .argument('<file>', 'the policy')
    .argument('[sources...]', SOURCES_HELP)
    .addOption(storedOption())
    .addOption(jsonOption())
    .action(check);
  sub(
    'save <file>',
    "store a policy in a catalogue, as that name's next revision",
    'save policy.yaml --catalogue "Support agent"',
  )
    .option('--catalogue <name>', 'the catalogue')
    .action(save);
  fromRuns(
    sub('tools [campaign]', 'the least-privilege tool list, as JSON', 'tools cmg1x9k2p0000 --policy policy.yaml'),
  )
    .option('--policy <file>', `${POLICY_HELP}, whose removals are left out`)
    .action(tools);
  return command;
}
