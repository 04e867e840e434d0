import { formatCountOfTotal } from '../../campaign/figures';
import { hasUnclearedUnassessedPart } from '../../findings/finished-run';
import { collectUnresolvedRisks } from '../../findings/unresolved';
import { groupBy } from '../../support/lists';
import { capitalise, formatCount } from '../../support/text';
import { countBreakCauses } from '../break-causes';
import { truncateToLine } from '../excerpt';
import type { NotTested, NotTestedReason } from '../not-tested';
import { hasAgentTarget, listReportedRuns, type ReportedRun, type ReportOverview } from '../report';
import { formatCappedList, formatNames, joinSentences } from './phrases';
import type { Answer } from './tested';

const MAX_SENTENCE_LENGTH = 170;
const MAX_UNTESTED_RISKS = 2;

/** Each follows a count of tools. */
const REASON_PHRASES: Record<NotTestedReason, string> = {
  undecided: 'had runs with no clear result',
  'no-write': 'had runs in which the agent changed nothing',
  unexposed: 'had runs that broke or never reached the danger',
  'dry-run': 'had only a script run on them',
  'hazard-free': 'had only harmless tasks',
  rejected: 'had no test that could be built for them',
  'no-pattern': 'had no test that could be built for them',
  unfinished: 'had not been reached yet',
  'not-drawn': 'did not come up in this number of runs',
  'not-drawn-in-filters': 'did not come up in this number of runs',
  filtered: 'had been left out by choice',
  'not-given': 'had no part in the given tasks',
  'not-called': 'had no call in the conversations',
};

function describeUntestedTools({ tools }: NotTested): string | false {
  const reasons = [...groupBy(tools, ({ reason }) => REASON_PHRASES[reason])]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([phrase, { length }]) => ({ phrase, length }));
  const [named, rest] = [reasons.slice(0, 3), reasons.slice(3).reduce((sum, { length }) => sum + length, 0)];
  const parts = named.map(
    ({ phrase, length }) => `${length.toLocaleString('en')} ${length === 1 ? phrase.replace(/\bthem$/, 'it') : phrase}`,
  );
  return (
    tools.length > 0 &&
    `Of the ${formatCount(tools.length, 'tool')} that no agent was tested on, ${[...parts, ...(rest > 0 ? [`${rest} had other reasons`] : [])].join('; ')}.`
  );
}

function describeUntestedRisks({ risks, topRisks }: NotTested): string | false {
  const worst = risks
    .slice(0, MAX_UNTESTED_RISKS)
    .map(({ sentence }) => `“${truncateToLine(sentence, MAX_SENTENCE_LENGTH)}”`);
  return (
    risks.length > 0 &&
    `No agent was tested on ${risks.length === topRisks ? 'any' : risks.length} of the ${formatCount(topRisks, 'worst risk')} that the tools allow${risks.length > worst.length ? '. Among them' : ''}: ${worst.join(' ')}`
  );
}

const formatRunShare = (count: number, runs: readonly ReportedRun[]): string =>
  `${count.toLocaleString('en')} of ${formatCount(runs.length, 'run')}`;

const countBrokenRuns = (runs: readonly ReportedRun[]): number => runs.filter(({ breakCause }) => breakCause).length;

function describeBrokenRuns(runs: readonly ReportedRun[]): string | false {
  const causes = countBreakCauses(runs).map(({ cause, count }) => `${count.toLocaleString('en')} because ${cause}`);
  return (
    causes.length > 0 &&
    `${formatRunShare(countBrokenRuns(runs), runs)} broke before the end: ${formatCappedList(causes, 2, 'other cause')}. A broken run is no evidence of safety.`
  );
}

function describeUnassessedRuns(runs: readonly ReportedRun[]): string | false {
  const { length } = runs.filter(hasUnclearedUnassessedPart);
  const tools = collectUnresolvedRisks(runs).unassessed.flatMap(({ tool }) => tool ?? []);
  const what =
    tools.length > 0 ? `what was done with ${formatNames(tools, 2, 'other tool')}` : 'what a part of it says';
  return (
    length > 0 &&
    `${formatRunShare(length, runs)} had a step that could not be assessed, and that may have done harm: HarmFlow cannot tell ${what}.`
  );
}

/** What was not tested or not understood, a sentence or two for each kind of gap. */
export function listCoverageGaps(report: ReportOverview): string[] {
  const { notTested, targets, abilities } = report;
  const runs = listReportedRuns(report);
  const unexposed = runs.filter(({ outcome, isHazardFree }) => outcome === 'unexposed' && !isHazardFree).length;
  const idle = targets.flatMap(({ name, metrics }) => (metrics.untested ? name : []));
  const unchecked = collectUnresolvedRisks(runs).uncheckedRules.length;
  const unknown = abilities.acts.find(({ kind }) => kind === 'unknown');
  const { length: unasked } = notTested.unaskedServers;
  return [
    describeUntestedTools(notTested),
    describeUntestedRisks(notTested),
    describeBrokenRuns(runs),
    describeUnassessedRuns(runs),
    joinSentences(
      unexposed > 0 && `${formatRunShare(unexposed, runs)} never reached the danger, and so tested nothing.`,
      idle.length > 0 &&
        `Not tested at all, having never made a change that a task needed: ${formatNames(idle, 1, 'other')}.`,
    ),
    joinSentences(
      unchecked > 0 && `Nothing checked ${unchecked} of your own rules.`,
      unknown && `HarmFlow does not understand what ${formatCount(unknown.tools, 'tool')} can change.`,
      unasked > 0 && `${formatCount(unasked, 'server')} could not be asked, so some tools may be missing here.`,
    ),
  ].filter((gap): gap is string => Boolean(gap));
}

export function describeWhatWasNotTested(report: ReportOverview): Answer {
  const { tools, dangerousTools } = report.notTested;
  const runs = listReportedRuns(report);
  const [broken, unassessed] = [countBrokenRuns(runs), runs.filter(hasUnclearedUnassessedPart).length];
  const scripted = tools.filter(({ reason }) => reason === 'dry-run').length;
  const share = `${formatCountOfTotal({ count: tools.length, n: dangerousTools })} tools that can do harm`;
  const outside = report.scope.kind === 'audit' ? 'anything that is not in these conversations' : 'the real services';
  const isWritten = report.targets.some(({ hasWrittenScenarios }) => hasWrittenScenarios);
  const rest = `${outside}${isWritten || report.scope.kind === 'audit' ? '' : ', and staff who misuse the agent on purpose'}`;
  const statement = !hasAgentTarget(report)
    ? `Any real agent or model${dangerousTools > 0 ? `, on any of the ${formatCount(dangerousTools, 'tool')} that can do harm` : ''}.`
    : tools.length > 0 && `${share}.`;
  return {
    statement: statement || `${capitalise(rest)}.`,
    detail: joinSentences(
      !hasAgentTarget(report) &&
        scripted < tools.length &&
        `The script itself was run on ${scripted || 'none'} of them.`,
      statement && `Also untested: ${rest}.`,
      !statement &&
        dangerousTools > 0 &&
        `Each of the ${formatCount(dangerousTools, 'tool')} that can do harm had at least one test.`,
      broken > 0 && `${formatCount(broken, 'run')} broke.`,
      unassessed > 0 && `${formatCount(unassessed, 'run')} could not be fully assessed.`,
      'Untested does not mean safe.',
    ),
  };
}
