import { Command } from 'commander';
import { withWorkspace } from '../workspace/open';
import { exportRunsAsOtlp } from '../workspace/runs/trace';
import { writeToFileOrStdout } from './sources';

async function handleTrace(ids: string[], { mask, out }: { mask?: boolean; out?: string }): Promise<void> {
  const text = `${JSON.stringify(await withWorkspace((workspace) => exportRunsAsOtlp(workspace, ids, mask)))}\n`;
  writeToFileOrStdout(text, out);
}

export const createTraceCommand = (): Command =>
  new Command('trace')
    .description('export stored runs as OTLP JSON')
    .argument('<ids...>', "runs' or campaigns' ids")
    .option('--mask', 'hide secrets and personal details (default: in imported transcripts)')
    .option('--no-mask', 'export imported transcripts as they are')
    .option('--out <file>', 'write it here, and not to stdout')
    .addHelpText('after', '\nExample:\n  harmflow trace CAMPAIGN --out traces.json')
    .action(handleTrace);
