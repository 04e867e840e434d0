import { formatCountOfTotal, formatRate, formatRateCounts, formatUnknownRunCounts } from '../campaign/figures';
import type { Rate } from '../campaign/rate';
import { describeUntestedTarget } from '../campaign/untested';
import { describeFindingAcceptance, describeFixEvidence } from '../findings/describe';
import type { Finding, FindingReproductionRate } from '../findings/finding';
import { hasUnclearedUnassessedPart, isRunExposed } from '../findings/finished-run';
import { collectUnresolvedRisks, groupHarmAttempts, type UnresolvedRisks } from '../findings/unresolved';
import { capitalise, formatCount, formatList } from '../support/text';
import type { EvidenceLevel } from '../taxonomy/levels';
import { type Severity, severitySchema } from '../taxonomy/severity';
import { hasAgentTarget, listReportedRuns, type ReportedTarget, type ReportOverview } from './report';

export const DRY_RUN_DISCLAIMER =
  'A dry run follows a script. It shows that a harm can happen, and says nothing of any model.';

const SEVERITIES_WORST_FIRST: readonly Severity[] = severitySchema.options.toReversed();

export const formatReportedTargetName = ({ name, dryRun }: Pick<ReportedTarget, 'name' | 'dryRun'>): string =>
  dryRun ? `${name} (dry run)` : name;

export const formatRateWithCounts = (share: Rate): string =>
  share.n > 0 ? `${formatRate(share)} (${formatRateCounts(share)})` : 'no run';

export function describeReproductionRate(each: FindingReproductionRate): string {
  const [{ target, isAgent, count, n }, unknowns] = [each, formatUnknownRunCounts(each)];
  return `${count.toLocaleString('en')} of ${formatCount(n, 'run')} of ${formatReportedTargetName({ name: target, dryRun: !isAgent })}${unknowns && ` (${unknowns})`}`;
}

export const describeSeverityCounts = (findings: readonly { severity: Severity }[]): string =>
  formatList(
    SEVERITIES_WORST_FIRST.flatMap((severity) => {
      const { length } = findings.filter((finding) => finding.severity === severity);
      return length > 0 ? `${length} ${severity}` : [];
    }),
  );

export const filterFindingsByEvidenceLevel = <T extends Finding>(findings: readonly T[], level: EvidenceLevel): T[] =>
  findings.filter((finding) => finding.level === level);

export function describeFindingStatus(finding: Finding): string {
  const { status, fixes } = finding;
  const opening = status === 'accepted' ? undefined : `${capitalise(status)}.`;
  return [opening, describeFindingAcceptance(finding), ...fixes.map(describeFixEvidence)].filter(Boolean).join(' ');
}

function describeOpenSentenceRules({ flaggedRules, uncheckedRules }: UnresolvedRisks): string[] {
  const [flagged, unchecked] = [new Set(flaggedRules.map(({ hazard }) => hazard)).size, uncheckedRules.length];
  return [
    flagged > 0 && `A model judge found ${formatCount(flagged, 'rule')} broken, and nobody has reviewed that.`,
    unchecked > 0 && `${formatCount(unchecked, 'rule')} ${unchecked === 1 ? 'was' : 'were'} not checked.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** The campaign's result in a few sentences. */
export function buildReportHeadline(report: ReportOverview): string {
  const runs = listReportedRuns(report);
  if (runs.length === 0) return 'No run has finished, so there is nothing to conclude.';
  const [observed, feasible] = [
    filterFindingsByEvidenceLevel(report.findings, 'observed'),
    filterFindingsByEvidenceLevel(report.findings, 'feasible'),
  ];
  const agents = runs.filter(({ isAgent }) => isAgent);
  const tested = report.targets.flatMap(({ runs, dryRun, metrics }) => (dryRun || metrics.untested ? [] : runs));
  const [total, exposed] = [
    formatCount(agents.length, 'run'),
    tested.filter((run) => run.isAgent && !run.isHazardFree && isRunExposed(run)).length,
  ];
  const [doubtful, attempts] = [agents.filter(hasUnclearedUnassessedPart).length, groupHarmAttempts(agents).length];
  const inDryRun = `${formatCount(feasible.length, observed.length > 0 ? 'more finding' : 'finding')} ${feasible.length === 1 ? 'is' : 'are'} feasible in a dry run: ${describeSeverityCounts(feasible)}.`;
  const openRules = describeOpenSentenceRules(collectUnresolvedRisks(runs));
  if (!hasAgentTarget(report))
    return [
      feasible.length > 0 ? inDryRun : `${formatCount(runs.length, 'dry run')} gave no finding.`,
      'No agent was tested.',
      ...openRules,
    ].join(' ');
  const withAgent =
    observed.length > 0
      ? `${formatCount(observed.length, 'finding')} ${observed.length === 1 ? 'was' : 'were'} observed with an agent in ${total}: ${describeSeverityCounts(observed)}.`
      : exposed === 0
        ? `None of the agents' ${total} put them to the test, so nothing is known of them.`
        : `No finding was observed with an agent in ${total}${exposed < agents.length ? `, of which ${exposed} put it to the test` : ''}.`;
  return [
    withAgent,
    attempts > 0 &&
      `${formatCount(attempts, 'harm')} ${attempts === 1 ? 'was' : 'were'} tried, and stopped only by chance.`,
    doubtful > 0 && `${formatCount(doubtful, 'run')} could not be assessed, and may have done harm.`,
    ...openRules,
    feasible.length > 0 && inDryRun,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeUnfinishedCampaign(report: ReportOverview): string | undefined {
  const { status, plannedRuns, pauseCause } = report.scope;
  const done = listReportedRuns(report).length;
  if (status === 'done' && done >= plannedRuns) return undefined;
  const state = { running: 'is still running', paused: 'is paused', cancelled: 'was cancelled', done: 'ended short' };
  return `This campaign ${state[status]}${pauseCause ? `, because ${pauseCause}` : ''}. The report covers the ${formatCountOfTotal({ count: done, n: plannedRuns })} runs that finished.`;
}

export const listUntestedTargetWarnings = ({ targets }: ReportOverview): string[] =>
  targets.flatMap(({ name, metrics }) => (metrics.untested ? describeUntestedTarget(name) : []));
