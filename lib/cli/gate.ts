import { type Command, Option } from 'commander';
import { type Baseline, baselineFile } from '../findings/baseline';
import { type GateResult, gateOn, USUAL_EXPOSED_PERCENT } from '../findings/gate';
import { type Acceptance, holdsOn, today } from '../findings/status';
import { describeAttempt } from '../findings/unresolved';
import { type Severity, severitySchema } from '../review/review';
import { InputError } from '../support/errors';
import { counted, listOf } from '../support/text';
import { findingsIn } from '../workspace/findings/findings';
import type { Workspace } from '../workspace/workspace';
import { findingRows } from './finding-rows';
import { warn, wholeNumber } from './io';
import { readFile } from './sources';

const TRIPPED_STATUS = 1;
const FINDINGS_SHOWN = 20;

export interface GateOptions {
  failOn?: Severity;
  baseline?: string;
  minExposed?: number;
}

export const baselineOption = (): Option =>
  new Option('--baseline <file>', 'findings and unassessed calls that are accepted, each until its expiry');

export const withGateOptions = (command: Command): Command =>
  command
    .addOption(
      new Option('--fail-on <severity>', 'exit with 1 at a finding this grave or graver').choices(
        severitySchema.options,
      ),
    )
    .addOption(baselineOption())
    .option(
      '--min-exposed <percent>',
      `the share of runs that must meet their hazard for a pass (default: ${USUAL_EXPOSED_PERCENT})`,
      wholeNumber(0, 100),
    );

/** Only the entries that still hold. */
export function baselineIn({ failOn, baseline }: { failOn?: string; baseline?: string }): Baseline {
  if (baseline && !failOn) throw new InputError('--baseline is for a gate. Give --fail-on too.');
  return readBaseline(baseline);
}

/** Warns of the entries that have expired, and leaves them out. */
export function readBaseline(file?: string): Baseline {
  const { accepted = [], unassessed = [] } = file ? baselineFile.read(readFile(file)) : {};
  const holds = (entry: Acceptance): boolean => holdsOn(today(), entry);
  for (const { harm, tool, until } of accepted.filter((entry) => !holds(entry)))
    warn(`${file}: the acceptance of ${harm} through ${tool} expired on ${until}.`);
  for (const { tool, until } of unassessed.filter((entry) => !holds(entry)))
    warn(`${file}: the acceptance of unassessed calls to ${tool} expired on ${until}.`);
  return { accepted: accepted.filter(holds), unassessed: unassessed.filter(holds) };
}

export function trip(lines: string[]): void {
  warn(lines.join('\n'));
  process.exitCode = TRIPPED_STATUS;
}

export interface Checked {
  gate: GateResult;
  /** Says the result and sets the exit status. Runs that say too little are an error. */
  conclude(): void;
}

export type CampaignGate = (workspace: Workspace, campaign: string) => Promise<Checked>;

/** The baseline is read now, so that a fault in it costs no run. */
export function gateFor(options: GateOptions): CampaignGate | undefined {
  const [{ failOn, minExposed = USUAL_EXPOSED_PERCENT }, baseline] = [options, baselineIn(options)];
  if (!failOn) return undefined;
  return async (workspace, campaign) => {
    const { findings, runs, acceptances } = await findingsIn(workspace, { campaign });
    const gate = gateOn(findings, runs, { failOn, exposedPercent: minExposed, baseline, acceptances, day: today() });
    const tripped = findings.filter(({ fingerprint }) => gate.tripped.includes(fingerprint));
    const accepted = gate.accepted.length > 0 ? ` Accepted: ${gate.accepted.length}.` : '';
    const doubts = [
      ...gate.doubts,
      ...(gate.unassessed.length > 0
        ? [
            `Dismiss those runs in Review, or accept the tool or program in the baseline. Then: harmflow campaign show ${campaign} --fail-on ${failOn}`,
          ]
        : []),
    ];
    const grounds = [
      ...(tripped.length > 0 ? [counted(tripped.length, 'finding')] : []),
      ...(gate.attempts.length > 0 ? [counted(gate.attempts.length, 'attempt')] : []),
    ];
    function conclude(): void {
      if (gate.result === 'undecided') throw new InputError(`The gate cannot pass. ${doubts.join('\n')}`);
      if (gate.result === 'passed') warn(`The gate passed: no open finding is ${failOn} or graver.${accepted}`);
      else
        trip([
          `The gate failed, on ${listOf(grounds)} of severity ${failOn} or graver.${accepted}`,
          ...findingRows(tripped.slice(0, FINDINGS_SHOWN)),
          ...(tripped.length > FINDINGS_SHOWN ? [`  For all of them: harmflow findings list ${campaign}`] : []),
          ...gate.attempts.map(
            (each) => `  ${each.fingerprint}  ${describeAttempt(each)} See /runs/${each.example.run}`,
          ),
          ...doubts,
        ]);
    }
    return { gate, conclude };
  };
}
