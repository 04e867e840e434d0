import { Command, Option } from 'commander';
import { type Format, formatSchema } from '../report/formats';
import { NO_PROOF } from '../report/presentation';
import { describeUnfinished } from '../report/wording';
import { withWorkspace } from '../workspace/open';
import { type Overrides, writeReport } from '../workspace/reports/reports';
import { baselineOption, readBaseline } from './gate';
import { warn } from './io';
import { writeFile } from './sources';

interface Options extends Overrides {
  format: Format;
  out?: string;
  baseline?: string;
}

async function report(campaign: string, { format, out, summary, proof, baseline }: Options): Promise<void> {
  const entries = readBaseline(baseline);
  const { about, text } = await withWorkspace((workspace) =>
    writeReport(workspace, campaign, format, { summary, proof, ...entries }),
  );
  const unfinished = describeUnfinished(about);
  if (unfinished) warn(unfinished);
  if (out) writeFile(out, text);
  else process.stdout.write(text);
}

export const reportCommand = (): Command =>
  new Command('report')
    .description("write a campaign's report")
    .argument('<campaign>', "a campaign's id, or an audit's")
    .addOption(new Option('--format <format>', 'what to write').choices(formatSchema.options).default('html'))
    .addOption(new Option('--json', 'make json the default format').implies({ format: 'json' }))
    .option('--out <file>', 'write it here, and not to stdout')
    .option('--summary <text>', 'your summary, in place of the stored one')
    .option('--proof <id>', `the proof to show, or "${NO_PROOF}" (default: the stored choice, or the latest that fits)`)
    .addOption(baselineOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow report CAMPAIGN --format html --out report.html\n  harmflow report CAMPAIGN --format sarif --out harmflow.sarif',
    )
    .action(report);
