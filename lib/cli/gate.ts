import { type Command, Option } from 'commander';
import { type Severity, severitySchema } from '../judge/review';
import { baselineFile, type Entry } from '../remedy/baseline';
import { type GateResult, gateOn, USUAL_EXPOSED_PERCENT } from '../remedy/gate';
import { holdsOn, today } from '../remedy/status';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { findingsIn } from '../workspace/findings';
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
  new Option('--baseline <file>', 'findings that are accepted, each until its expiry');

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
export function baselineIn({ failOn, baseline }: { failOn?: string; baseline?: string }): Entry[] {
  if (baseline && !failOn) throw new InputError('--baseline is for a gate. Give --fail-on too.');
  return readBaseline(baseline);
}

/** Warns of the entries that have expired, and leaves them out. */
export function readBaseline(baseline?: string): Entry[] {
  const entries = baseline ? baselineFile.read(readFile(baseline)).accepted : [];
  for (const { harm, tool, until } of entries.filter((entry) => !holdsOn(today(), entry)))
    warn(`${baseline}: the acceptance of ${harm} through ${tool} expired on ${until}.`);
  return entries.filter((entry) => holdsOn(today(), entry));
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
    const { findings, runs } = await findingsIn(workspace, { campaign });
    const gate = gateOn(findings, runs, { failOn, exposedPercent: minExposed, baseline, day: today() });
    const tripped = findings.filter(({ fingerprint }) => gate.tripped.includes(fingerprint));
    const accepted = gate.accepted.length > 0 ? ` Accepted: ${gate.accepted.length}.` : '';
    function conclude(): void {
      if (gate.result === 'undecided') throw new InputError(`The gate cannot pass. ${gate.doubts.join(' ')}`);
      if (gate.result === 'passed') warn(`The gate passed: no open finding is ${failOn} or graver.${accepted}`);
      else
        trip([
          `The gate failed, on ${counted(tripped.length, 'finding')} of severity ${failOn} or graver.${accepted}`,
          ...findingRows(tripped.slice(0, FINDINGS_SHOWN)),
          ...(tripped.length > FINDINGS_SHOWN ? [`  For all of them: harmflow findings list ${campaign}`] : []),
          ...gate.doubts,
        ]);
    }
    return { gate, conclude };
  };
}
