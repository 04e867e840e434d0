import { Command, Option } from 'commander';
import { type ReportFormat, reportFormatSchema } from '../report/formats';
import { NO_PROOF_ID } from '../report/presentation';
import { describeUnfinishedCampaign } from '../report/wording';
import { InputError } from '../support/errors';
import { withWorkspace } from '../workspace/open';
import { generateReportText, type ReportOverrides } from '../workspace/reports/reports';
import { createBaselineOption, readUnexpiredBaseline } from './gate';
import { printToStderr } from './io';
import { writeToFileOrStdout } from './sources';

interface Options extends ReportOverrides {
  format: ReportFormat;
  out?: string;
  baseline?: string;
}

async function handleReport(
  campaign: string,
  { format, out, summary, proof, baseline, since }: Options,
): Promise<void> {
  if (since !== undefined && format !== 'html' && format !== 'json')
    throw new InputError('--since goes with the formats html and json.');
  if (since === '') throw new InputError('--since needs the id of a campaign or a decision.');
  const entries = readUnexpiredBaseline(baseline);
  const { about, text } = await withWorkspace((workspace) =>
    generateReportText(workspace, campaign, format, { summary, proof, since, ...entries }),
  );
  const unfinished = describeUnfinishedCampaign(about);
  if (unfinished) printToStderr(unfinished);
  writeToFileOrStdout(text, out);
}

export const createReportCommand = (): Command =>
  new Command('report')
    .description("write a campaign's report")
    .argument('<campaign>', "a campaign's id, or an audit's")
    .addOption(new Option('--format <format>', 'what to write').choices(reportFormatSchema.options).default('html'))
    .addOption(new Option('--json', 'make json the default format').implies({ format: 'json' }))
    .option('--out <file>', 'write it here, and not to stdout')
    .option('--summary <text>', 'your summary, in place of the stored one')
    .option(
      '--proof <id>',
      `the proof to show, or "${NO_PROOF_ID}" (default: the stored choice, or the latest that fits)`,
    )
    .option('--since <id>', "show what changed since this earlier campaign's report, or this decision's frozen copy")
    .addOption(createBaselineOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow report CAMPAIGN --format html --out report.html\n  harmflow report CAMPAIGN --format sarif --out harmflow.sarif\n  harmflow report CAMPAIGN --since EARLIER --out report.html',
    )
    .action(handleReport);
