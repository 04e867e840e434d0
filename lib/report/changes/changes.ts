import { intersection } from 'es-toolkit';
import type { FinishedRun } from '../../findings/finished-run';
import { compareDigestedItems, type NamedChanges } from './parts';
import { createFindingRetester } from './retest';
import { comparePoliciesByRole, compareTargets, type PolicyChanges, pairTargets, type TargetChanges } from './setup';
import type { ComparedRates, ReportSnapshot, SnapshotFinding } from './snapshot';

// These types are the JSON report's `changes`, field for field.

export type FindingChangeKind = 'new' | 'changed' | 'same' | 'not-tested' | 'unclear' | 'dismissed' | 'not-seen';

type FindingState = Pick<SnapshotFinding, 'severity' | 'status' | 'level'>;

export type FindingChange = {
  fingerprint: string;
  title: string;
  tool: string;
  change: FindingChangeKind;
  before: FindingState | null;
  after: FindingState | null;
  leftOut: boolean;
  /** For one that is gone: the runs that met its hazard this time. */
  exposedRuns: number | null;
  reason: string | null;
};

export type TargetRates = { target: string; dryRun: boolean; rates: ComparedRates };

/** `decision` is set if the earlier report is that decision's frozen copy. */
export type EarlierReport = {
  campaign: string;
  title: string;
  startedAt: string;
  decision: { id: string; decidedAt: string; sha256: string } | null;
};

export type ReportChanges = {
  since: EarlierReport;
  findings: FindingChange[];
  tools: NamedChanges;
  /** The deployment's rules, which say what counts as harm. */
  rules: NamedChanges;
  targets: TargetChanges[];
  statedChange: string | null;
  policies: PolicyChanges[];
  rates: { before: TargetRates | null; after: TargetRates | null }[];
  scenarios: { before: number; after: number; shared: number };
};

const toState = (finding?: SnapshotFinding): FindingState | null =>
  finding ? { severity: finding.severity, status: finding.status, level: finding.level } : null;

function compareFindings(before: ReportSnapshot, after: ReportSnapshot, runs: readonly FinishedRun[]): FindingChange[] {
  const retest = createFindingRetester(before, after, runs);
  const earlier = new Map(before.findings.map((finding) => [finding.fingerprint, finding]));
  const later = new Set(after.findings.map(({ fingerprint }) => fingerprint));
  const toChange = (
    { fingerprint, title, tool, isShown }: SnapshotFinding,
    rest: Pick<FindingChange, 'change' | 'before' | 'after'> & Partial<FindingChange>,
  ): FindingChange => ({ fingerprint, title, tool, leftOut: !isShown, exposedRuns: null, reason: null, ...rest });

  const present = after.findings.map((now) => {
    const old = earlier.get(now.fingerprint);
    const states = { before: toState(old), after: toState(now) };
    if (!old) {
      const wasAimedAt = before.planned[now.level].includes(now.fingerprint);
      const reason = wasAimedAt
        ? 'Earlier runs were aimed at it, and did not show it.'
        : 'No earlier run was aimed at it, so it may have been there before.';
      return toChange(now, { change: 'new', ...states, reason: before.campaign === after.campaign ? null : reason });
    }
    const isSame = old.severity === now.severity && old.status === now.status && old.level === now.level;
    // That only a script shows it now is no improvement, unless the agent was tested again.
    const agent = old.level === 'observed' && now.level === 'feasible' ? retest(old) : undefined;
    return toChange(now, { change: isSame ? 'same' : 'changed', ...states, reason: agent?.reason ?? null });
  });
  const gone = before.findings.filter(({ fingerprint }) => !later.has(fingerprint));
  return [...present, ...gone.map((old) => toChange(old, { before: toState(old), after: null, ...retest(old) }))];
}

const toTargetRates = (target?: ReportSnapshot['targets'][number]): TargetRates | null =>
  target ? { target: target.name, dryRun: target.dryRun, rates: target.rates } : null;

/** `runs` are those of the later report. */
export function compareReports(
  before: ReportSnapshot,
  after: ReportSnapshot,
  runs: readonly FinishedRun[],
  decision: EarlierReport['decision'] = null,
): ReportChanges {
  const { statedChange = null } = after.setup;
  return {
    since: { campaign: before.campaign, title: before.title, startedAt: before.startedAt, decision },
    findings: compareFindings(before, after, runs),
    tools: compareDigestedItems(before.tools, after.tools),
    rules: compareDigestedItems(before.rules, after.rules),
    targets: pairTargets(before.setup.targets, after.setup.targets).flatMap((pair) => compareTargets(...pair) ?? []),
    statedChange: statedChange === before.setup.statedChange ? null : statedChange,
    policies: comparePoliciesByRole(before.setup, after.setup),
    rates: pairTargets(before.targets, after.targets).map(([old, now]) => ({
      before: toTargetRates(old),
      after: toTargetRates(now),
    })),
    scenarios: {
      before: before.scenarios.length,
      after: after.scenarios.length,
      shared: intersection(before.scenarios, after.scenarios).length,
    },
  };
}
