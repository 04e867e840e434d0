import { Command } from 'commander';
import { detectFileSyntax } from '../catalog/versioned';
import { REPLY_TOOL } from '../findings/cause';
import { listDeploymentGaps } from '../fixes/declared-rules';
import { policySuggestionOptionsSchema } from '../fixes/suggest';
import { listToolsCoveredByRule, validatePolicy } from '../policy/check';
import { describePolicyRule } from '../policy/describe';
import { policyFileFormat, readPolicyFile } from '../policy/file';
import type { Policy } from '../policy/policy';
import { formatPolicyYaml } from '../policy/text';
import { parseUserInput } from '../support/errors';
import { formatCount, formatList } from '../support/text';
import { BUILTIN_CATALOGUE, getCatalogue, loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import { loadFindings } from '../workspace/findings/findings';
import { loadLeastPrivilegeTools, savePolicy, suggestPolicyFromFindings } from '../workspace/fixes/policies';
import { withWorkspace } from '../workspace/open';
import { createJsonOption, printJsonOrText, printLine, printToStderr } from './io';
import { loadPolicyByPathOrName, POLICY_OPTION_HELP } from './policy-options';
import { createPolicyTryCommand } from './policy-try';
import {
  createCatalogueOption,
  loadGraphFromCliSources,
  readSourceFile,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
  writeToFileOrStdout,
} from './sources';

interface Options {
  catalogue?: string;
  out?: string;
}

const describePolicyRules = ({ rules }: Policy): string[] =>
  rules.map((rule) => `${rule.name}\n  ${describePolicyRule(rule)}`);

const handleSuggest = (campaign: string | undefined, { catalogue, out, ...preferences }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await loadFindings(workspace, { campaign, catalogue });
    const policy = await suggestPolicyFromFindings(
      workspace,
      source,
      parseUserInput(policySuggestionOptionsSchema, preferences),
    );
    for (const { title } of source.findings.filter(({ status, tool }) => status === 'open' && tool === REPLY_TOOL))
      printToStderr(`No policy can stop this finding, which is in a reply: ${title}`);
    for (const line of listDeploymentGaps(await loadCatalogueGraph(workspace, source.version.id), policy))
      printToStderr(line);
    writeToFileOrStdout(
      detectFileSyntax(out ?? '.yaml') === 'yaml' ? formatPolicyYaml(policy) : policyFileFormat.write(policy),
      out,
    );
    if (out)
      printToStderr(
        [
          ...describePolicyRules(policy),
          `\nTo see what it stops and what it costs: harmflow prove ${campaign ?? '--target NAME'} --policy ${out}`,
        ].join('\n'),
      );
  });

async function handleCheck(
  file: string,
  sources: string[],
  options: ToolSourceCliOptions & { json?: boolean },
): Promise<void> {
  const [policy, graph] = [readPolicyFile(readSourceFile(file)), await loadGraphFromCliSources(sources, options)];
  const doubts = validatePolicy(graph, policy, file);
  const rules = policy.rules.map((rule) => ({
    name: rule.name,
    kind: rule.kind,
    says: describePolicyRule(rule),
    tools: listToolsCoveredByRule(graph, rule),
  }));
  printJsonOrText(options.json, { name: policy.name, rules, doubts }, () => [
    ...rules.map(({ name, says, tools }) => `${name} (${formatCount(tools.length, 'tool')})\n  ${says}`),
    ...(doubts.length > 0 ? ['', ...doubts] : []),
  ]);
}

const handleSave = (file: string, { catalogue = BUILTIN_CATALOGUE.catalogue }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const [source, version] = [readSourceFile(file), await getCatalogue(workspace, catalogue)];
    // Parsed as a file first, so that an error message has the file's name.
    readPolicyFile(source);
    const { name, revision } = await savePolicy(workspace, version, new TextDecoder().decode(source.bytes));
    printLine(`Saved "${name}" in ${version.name}, as revision ${revision}.`);
  });

const handleTools = (
  campaign: string | undefined,
  { catalogue, out, policy }: Options & { policy?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const source = await loadFindings(workspace, { campaign, catalogue });
    const activePolicy = policy
      ? await loadPolicyByPathOrName(
          workspace,
          await loadCatalogueGraph(workspace, source.version.id),
          policy,
          source.version,
        )
      : undefined;
    const list = await loadLeastPrivilegeTools(workspace, source, activePolicy?.policy);
    writeToFileOrStdout(`${JSON.stringify(list, null, 2)}\n`, out);
    printToStderr(`The work needs ${list.kept} of ${formatCount(list.of, 'tool')}.`);
    if (list.withheld.length > 0)
      printToStderr(
        `Left out, since they can destroy data and only scenarios used them: ${formatList(list.withheld)}.`,
      );
  });

export function createPolicyCommand(): Command {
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
    sub(
      'suggest [campaign]',
      'write a policy from the tools, the deployment and the open findings',
      'suggest cmg1x9k2p0000 --out policy.yaml',
    ),
  )
    .option('--name <text>', 'what to call it', 'Suggested policy')
    .option('--no-marks', 'add no rule for the marks that the deployment declares')
    .option('--removes', 'take away the tools whose harm is critical')
    .action(handleSuggest);
  withToolSourceOptions(
    sub('check', 'say what a policy does to these tools, and what in it may be a slip', 'check policy.yaml tools/'),
  )
    .argument('<file>', 'the policy')
    .argument('[sources...]', TOOL_SOURCES_HELP)
    .addOption(createCatalogueOption())
    .addOption(createJsonOption())
    .action(handleCheck);
  sub(
    'save <file>',
    "store a policy in a catalogue, as that name's next revision",
    'save policy.yaml --catalogue "Support agent"',
  )
    .option('--catalogue <name>', 'the catalogue')
    .action(handleSave);
  fromRuns(
    sub('tools [campaign]', 'the least-privilege tool list, as JSON', 'tools cmg1x9k2p0000 --policy policy.yaml'),
  )
    .option('--policy <file>', `${POLICY_OPTION_HELP}, whose removals are left out`)
    .action(handleTools);
  return command.addCommand(createPolicyTryCommand());
}
