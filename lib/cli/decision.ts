import { Argument, Command, Option } from 'commander';
import { identifyReportCopy } from '../report/decision/copy';
import {
  describeDecisionAuthorship,
  listDecisionFlags,
  REPORT_VERDICT_LABELS,
  type ReportDecision,
  reportVerdictSchema,
} from '../report/decision/decision';
import { formatList } from '../support/text';
import { withWorkspace } from '../workspace/open';
import { loadDecisionHistory } from '../workspace/reports/decision-state';
import { loadFrozenReport, recordReportDecision } from '../workspace/reports/decisions';
import { getReportSubject } from '../workspace/reports/reports';
import { createJsonOption, printJsonOrText, toSingleLine } from './io';
import { readSourceFile, writeToFileOrStdout } from './sources';

function formatDecision(decision: ReportDecision): string[] {
  const { id, number, verdict, conditions, note, outOfDate, unwatched, sha256 } = decision;
  const details = [
    ...listDecisionFlags(decision),
    ...outOfDate.map(({ text }) => text),
    conditions && `Conditions: ${conditions}`,
    note && `Note: ${note}`,
    unwatched.length > 0 && `HarmFlow may not see a change to ${formatList(unwatched)}.`,
    `Decision ${id}, on the copy with SHA-256 ${sha256}`,
  ];
  return [
    toSingleLine(`${number}. ${REPORT_VERDICT_LABELS[verdict]} ${describeDecisionAuthorship(decision)}`),
    ...details.flatMap((line) => (line ? `   ${toSingleLine(line)}` : [])),
  ];
}

const handleList = (campaign: string, { json }: { json?: boolean }): Promise<void> =>
  withWorkspace(async (workspace) => {
    const decisions = await loadDecisionHistory(workspace, await getReportSubject(workspace, campaign));
    printJsonOrText(json, { decisions }, () =>
      decisions.length > 0 ? decisions.flatMap(formatDecision) : ['Nobody has decided on this report.'],
    );
  });

interface AddOptions {
  read: string;
  by: string;
  until?: string;
  conditions?: string;
  note?: string;
  json?: boolean;
}

async function handleAdd(campaign: string, verdict: string, { read, by, json, ...rest }: AddOptions): Promise<void> {
  const copy = identifyReportCopy(readSourceFile(read));
  const decision = await withWorkspace((workspace) =>
    recordReportDecision(workspace, campaign, { ...rest, verdict, reviewer: by }, copy),
  );
  printJsonOrText(json, decision, () => formatDecision(decision));
}

const handleCopy = (id: string, { format, out }: { format: 'html' | 'json'; out?: string }): Promise<void> =>
  withWorkspace(async (workspace) => writeToFileOrStdout((await loadFrozenReport(workspace, id, format)).text, out));

export function createDecisionCommand(): Command {
  const command = new Command('decision')
    .description("record or list reviewers' decisions on a report, or write a decision's frozen copy")
    .addHelpText('after', '\nExample:\n  harmflow decision list CAMPAIGN');
  const subcommand = (usage: string, description: string, example: string): Command =>
    command.command(usage).description(description).addHelpText('after', `\nExample:\n  harmflow decision ${example}`);
  subcommand('list <campaign>', "the decisions on a campaign's report, latest first", 'list CAMPAIGN --json')
    .addOption(createJsonOption())
    .action(handleList);
  subcommand(
    'add <campaign>',
    'record a decision on the report that you read',
    'add CAMPAIGN approved --read report.html --by "Ada Okafor" --until 2031-03-31',
  )
    .addArgument(new Argument('<verdict>', 'what you decided').choices(reportVerdictSchema.options))
    .requiredOption('--read <file>', 'the HTML that you read, written with no --summary, --proof or --baseline')
    .requiredOption('--by <name>', 'who decided')
    .option('--until <date>', 'the last day on which it holds, which an approval needs')
    .option('--conditions <text>', 'for approved-with-conditions')
    .option('--note <text>', 'why')
    .addOption(createJsonOption())
    .action(handleAdd);
  subcommand('copy <decision>', 'write the frozen copy of the report', 'copy DECISION --out approved.html')
    .addOption(new Option('--format <format>', 'what to write').choices(['html', 'json']).default('html'))
    .option('--out <file>', 'write it here, and not to stdout')
    .action(handleCopy);
  return command;
}
