import { Command, Option } from 'commander';
import { type ReportFormat, reportFormatSchema } from '../report/formats';
import { NO_PROOF_ID } from '../report/presentation';
import { describeUnfinishedCampaign } from '../report/wording';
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

async function handleReport(campaign: string, { format, out, summary, proof, baseline }: Options): Promise<void> {
  const entries = readUnexpiredBaseline(baseline);
  const { about, text } = await withWorkspace((workspace) =>
    generateReportText(workspace, campaign, format, { summary, proof, ...entries }),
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
    .addOption(createBaselineOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow report CAMPAIGN --format html --out report.html\n  harmflow report CAMPAIGN --format sarif --out harmflow.sarif',
    )
    .action(handleReport);
