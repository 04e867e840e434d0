import { Command, Option } from 'commander';
import { importToolFiles } from '../catalog/import';
import {
  AUDIT_GROUP_LABELS,
  AUDIT_GROUPS,
  describePolicyTrial,
  type PolicyTrial,
  sumTranscriptCounts,
  TRIAL_RESULT_LABELS,
  TRIAL_RESULTS,
  type TriedCall,
  type TriedRule,
} from '../fixes/policy-trial';
import { readPolicyFile } from '../policy/file';
import { InputError } from '../support/errors';
import { formatCount } from '../support/text';
import { getCatalogue, loadCatalogueContents, parseAndCheckDeployment } from '../workspace/catalogues/catalogues';
import { loadFindings } from '../workspace/findings/findings';
import { tryPolicyOnFiles, tryPolicyOnStoredTranscripts } from '../workspace/fixes/policy-trials';
import { withWorkspace } from '../workspace/open';
import { createCatalogueContents } from '../workspace/runs/audit-batch';
import { createJsonOption, formatFirstItems, formatTextTable, printJsonOrText, toSingleLine } from './io';
import { POLICY_OPTION_HELP, readPolicyByPathOrName } from './policy-options';
import { readFileOrFolder, readSourceFile, warnOfSkippedTools } from './sources';
import { listTranscriptFiles } from './transcript-files';

interface Options {
  tools?: string[];
  deployment?: string;
  catalogue?: string;
  campaign?: string;
  json?: boolean;
}

const MAX_CALLS_LISTED = 5;

function describeCall({ result, transcript, run, audit, isHarmful, step, tool, reason }: TriedCall): string[] {
  const about = isHarmful ? 'the harmful call' : `in a transcript: ${AUDIT_GROUP_LABELS[audit].toLowerCase()}`;
  return [
    `  ${TRIAL_RESULT_LABELS[result]}: ${toSingleLine(`${transcript}, step ${step}, ${tool}`)} (${about})`,
    `    ${toSingleLine(reason ?? '')}${run ? ` /runs/${run}?step=${step}` : ''}`,
  ];
}

function describeRule({ name, covered, calls }: TriedRule): string[] {
  const summary =
    covered === 0 ? 'covered no call' : `let ${covered - calls.length} of ${formatCount(covered, 'call')} pass`;
  return [`\n${toSingleLine(name)}: ${summary}`, ...formatFirstItems(calls, MAX_CALLS_LISTED, describeCall)];
}

function describeTrial(trial: PolicyTrial): string[] {
  const { transcripts, affected, rules, notes } = trial;
  const formatRows = (name: string, counts: PolicyTrial['affected']): (string | number)[][] =>
    TRIAL_RESULTS.filter((result) => sumTranscriptCounts(counts[result]) > 0).map((result, at) => [
      at === 0 ? toSingleLine(name) : '',
      TRIAL_RESULT_LABELS[result],
      ...AUDIT_GROUPS.map((group) => counts[result][group]),
    ]);
  return [
    describePolicyTrial(trial),
    '',
    ...formatTextTable([
      ['Transcripts, by their audit', '', ...AUDIT_GROUPS.map((group) => AUDIT_GROUP_LABELS[group])],
      ['All', '', ...AUDIT_GROUPS.map((group) => transcripts[group])],
      ...formatRows('Any rule', affected),
      ...rules.flatMap((rule) => formatRows(rule.name, rule)),
    ]),
    ...rules.flatMap(describeRule),
    ...(notes.length > 0 ? ['', ...notes.map(toSingleLine)] : []),
  ];
}

async function tryOnFiles(source: string, names: string[], options: Options): Promise<PolicyTrial> {
  const { tools = [], catalogue, deployment } = options;
  if (options.campaign) throw new InputError('Give transcript files or --campaign, and not both.');
  const files = listTranscriptFiles(names);
  if (catalogue)
    return withWorkspace(async (workspace) => {
      const version = await getCatalogue(workspace, catalogue);
      const { policy } = await readPolicyByPathOrName(workspace, source, version);
      return tryPolicyOnFiles(policy, files, await loadCatalogueContents(workspace, version.id));
    });
  const policy = readPolicyFile(readSourceFile(source));
  const given = createCatalogueContents(importToolFiles(tools.flatMap(readFileOrFolder)));
  warnOfSkippedTools(given.services);
  if (deployment) given.deployment = parseAndCheckDeployment(given, readSourceFile(deployment));
  return tryPolicyOnFiles(policy, files, given);
}

function tryOnStored(source: string, { campaign, catalogue, tools, deployment }: Options): Promise<PolicyTrial> {
  if (tools || deployment || !(campaign || catalogue))
    throw new InputError('Give transcript files, or only --campaign or --catalogue for those that are stored.');
  return withWorkspace(async (workspace) => {
    const { version } = await loadFindings(workspace, { campaign, catalogue });
    const { policy } = await readPolicyByPathOrName(workspace, source, version);
    const trial = await tryPolicyOnStoredTranscripts(workspace, policy, { version, campaign });
    if (sumTranscriptCounts(trial.transcripts) > 0) return trial;
    throw new InputError(
      `${campaign ? `The campaign "${campaign}"` : version.name} has no stored transcript with a call. To store some: harmflow audit FILE --store`,
    );
  });
}

async function handleTry(source: string, names: string[], options: Options): Promise<void> {
  const trial = await (names.length > 0 ? tryOnFiles(source, names, options) : tryOnStored(source, options));
  printJsonOrText(options.json, trial, () => describeTrial(trial));
}

export const createPolicyTryCommand = (): Command =>
  new Command('try')
    .description('show what a policy would have refused in recorded transcripts')
    .exitOverride()
    .argument('<policy>', `${POLICY_OPTION_HELP}, with --catalogue or --campaign`)
    .argument('[transcripts...]', 'the files that audit reads; without any, the stored transcripts')
    .option(
      '--tools <file>',
      "the agent's tools; repeat it for each service (default: those that a transcript declares or calls)",
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .option('--deployment <file>', 'your own domains and rules')
    .addOption(
      new Option('--catalogue <name>', 'take the tools and rules from a stored catalogue').conflicts([
        'tools',
        'deployment',
      ]),
    )
    .addOption(new Option('--campaign <id>', 'a stored audit, in place of files').conflicts('catalogue'))
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow policy try policy.yaml runs.jsonl --tools tools/')
    .action(handleTry);
