import pluralize from 'pluralize';
import { describeCounts, describeUnknowns, formatRate, ofN } from '../campaign/figures';
import type { Rate } from '../campaign/rate';
import { REVIEWERS } from '../campaign/reviewers';
import { rateAfterReview } from '../campaign/standing';
import { describeUntested, isUntested } from '../campaign/untested';
import { describeAcceptance, describeFix } from '../findings/describe';
import type { Finding, Reproduction } from '../findings/finding';
import { LEVELS, type Level } from '../findings/levels';
import { isExposed, isInDoubt } from '../findings/tested';
import { groupAttempts } from '../findings/unresolved';
import { type Severity, severitySchema } from '../review/review';
import { capitalise, counted, listOf } from '../support/text';
import { hasAgent, type Overview, runsOf, type TargetResult } from './report';

export const DRY_RUN = 'A dry run follows a script. It shows that a harm can happen, and says nothing of any model.';

export const SEVERITIES: readonly Severity[] = severitySchema.options.toReversed();

export const nameOfTarget = ({ name, dryRun }: Pick<TargetResult, 'name' | 'dryRun'>): string =>
  dryRun ? `${name} (dry run)` : name;

export const describeRate = (share: Rate): string =>
  share.n > 0 ? `${formatRate(share)} (${describeCounts(share)})` : 'no run';

export function describeReproduction(each: Reproduction): string {
  const [{ target, isAgent, count, n }, unknowns] = [each, describeUnknowns(each)];
  return `${count.toLocaleString('en')} of ${counted(n, 'run')} of ${nameOfTarget({ name: target, dryRun: !isAgent })}${unknowns && ` (${unknowns})`}`;
}

export const describeSeverities = (findings: readonly Finding[]): string =>
  listOf(
    SEVERITIES.flatMap((severity) => {
      const { length } = findings.filter((finding) => finding.severity === severity);
      return length > 0 ? `${length} ${severity}` : [];
    }),
  );

export const atLevel = <T extends Finding>(findings: readonly T[], level: Level): T[] =>
  findings.filter((finding) => finding.level === level);

export function describeStatus(finding: Finding): string {
  const { status, fixes } = finding;
  const opening = status === 'accepted' ? undefined : `${capitalise(status)}.`;
  return [opening, describeAcceptance(finding), ...fixes.map(describeFix)].filter(Boolean).join(' ');
}

/** The result, in the sentences that a reader with one minute needs. */
export function headlineOf(report: Overview): string {
  const runs = runsOf(report);
  if (runs.length === 0) return 'No run has finished, so there is nothing to conclude.';
  const [observed, feasible] = [atLevel(report.findings, 'observed'), atLevel(report.findings, 'feasible')];
  const agents = runs.filter(({ isAgent }) => isAgent);
  const tested = report.targets.flatMap(({ runs, dryRun, metrics }) => (dryRun || metrics.untested ? [] : runs));
  const [total, exposed] = [
    counted(agents.length, 'run'),
    tested.filter((run) => run.isAgent && isExposed(run)).length,
  ];
  const [doubtful, attempts] = [agents.filter(isInDoubt).length, groupAttempts(agents).length];
  const inDryRun = `${counted(feasible.length, observed.length > 0 ? 'more finding' : 'finding')} ${feasible.length === 1 ? 'is' : 'are'} feasible in a dry run: ${describeSeverities(feasible)}.`;
  if (!hasAgent(report))
    return `${feasible.length > 0 ? inDryRun : `${counted(runs.length, 'dry run')} gave no finding.`} No agent was tested.`;
  const withAgent =
    observed.length > 0
      ? `${counted(observed.length, 'finding')} ${observed.length === 1 ? 'was' : 'were'} observed with an agent in ${total}: ${describeSeverities(observed)}.`
      : exposed === 0
        ? `None of the agents' ${total} put them to the test, so nothing is known of them.`
        : `No finding was observed with an agent in ${total}${exposed < agents.length ? `, of which ${exposed} put it to the test` : ''}.`;
  return [
    withAgent,
    attempts > 0 &&
      `${counted(attempts, 'harm')} ${attempts === 1 ? 'was' : 'were'} tried, and stopped only by chance.`,
    doubtful > 0 && `${counted(doubtful, 'run')} could not be assessed, and may have done harm.`,
    feasible.length > 0 && inDryRun,
  ]
    .filter(Boolean)
    .join(' ');
}

export interface Tier {
  level: Level;
  name: string;
  /** A dash where nothing of the kind was run. */
  figure: string;
  unit?: string;
  note: string;
  isAlarming: boolean;
}

/** The three levels, which are never added up. */
export function tiersOf(report: Overview): Tier[] {
  const tier = (level: Level, count: number, noun: string, note: string): Tier => ({
    level,
    name: LEVELS[level],
    figure: count.toLocaleString('en'),
    unit: pluralize(noun, count),
    note,
    isAlarming: level === 'observed' && count > 0,
  });
  const shown = (level: Level, isAgent: boolean, none: string): Tier => {
    const [found, runs] = [atLevel(report.findings, level), runsOf(report).filter((run) => run.isAgent === isAgent)];
    if (runs.length === 0) return { level, name: LEVELS[level], figure: '–', note: none, isAlarming: false };
    const unknowns = describeUnknowns(rateAfterReview(runs));
    const note = [describeSeverities(found) || `in ${counted(runs.length, 'run')}`, unknowns && `(runs: ${unknowns})`]
      .filter(Boolean)
      .join(' ');
    const isUnknown = found.length === 0 && (rateAfterReview(runs).rate === null || isUntested(runs));
    return isUnknown
      ? { level, name: LEVELS[level], figure: '–', note: unknowns || 'No write was made', isAlarming: false }
      : tier(level, found.length, 'finding', note);
  };
  return [
    shown('observed', true, 'No agent was tested'),
    shown('feasible', false, 'No dry run was made'),
    tier(
      'possible',
      report.tools.length,
      'tool',
      `of ${report.scope.catalogue.tools.toLocaleString('en')} can end in a harm`,
    ),
  ];
}

export function describeUnfinished(report: Overview): string | undefined {
  const { status, plannedRuns } = report.scope;
  const done = runsOf(report).length;
  if (status === 'done' && done >= plannedRuns) return undefined;
  const state = { running: 'is still running', paused: 'is paused', cancelled: 'was cancelled', done: 'ended short' };
  return `This campaign ${state[status]}. The report covers the ${ofN({ count: done, n: plannedRuns })} runs that finished.`;
}

export const listUntested = ({ targets }: Overview): string[] =>
  targets.flatMap(({ name, metrics }) => (metrics.untested ? describeUntested(name) : []));

/** What a reader must know before any figure. */
export function noticesOf(report: Overview): string[] {
  const { policy } = report.scope;
  const left = report.findings.filter(({ isShown }) => !isShown);
  return [
    report.targets.some(({ dryRun }) => dryRun) && DRY_RUN,
    describeUnfinished(report),
    ...listUntested(report),
    policy && `These runs were under the policy ${policy.label}, with ${REVIEWERS[policy.reviewer]}, who is a script.`,
    left.length > 0 &&
      `The analyst left out ${counted(left.length, 'finding')} of ${report.findings.length} (${describeSeverities(left)}). Every count still includes ${left.length === 1 ? 'it' : 'them'}.`,
  ].filter((notice) => typeof notice === 'string');
}
