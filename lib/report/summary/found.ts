import { countBy, orderBy } from 'es-toolkit';
import { isHarmfulAfterReview } from '../../campaign/review-rates';
import { describeFindingAcceptance } from '../../findings/describe';
import { hasUnclearedUnassessedPart, isRunExposed } from '../../findings/finished-run';
import { collectUnresolvedRisks } from '../../findings/unresolved';
import { formatCount } from '../../support/text';
import { HARMS, type HarmId } from '../../taxonomy/harms';
import { getSeverityRank, type Severity } from '../../taxonomy/severity';
import { truncateToLine } from '../excerpt';
import { getFindingProofResult, type ProofResult } from '../proof-result';
import { hasAgentTarget, listReportedRuns, type NumberedFinding, type ReportOverview } from '../report';
import { describeSeverityCounts, filterFindingsByEvidenceLevel } from '../wording';
import { describeFindingCounts, formatCappedList, joinSentences } from './phrases';
import type { Answer } from './tested';

const MAX_WORST_FINDINGS = 5;
const MAX_LENGTHS = { title: 130, acceptance: 150 };

/** Leaves the analyst's order only among equals. A fixed finding is no longer a risk, and comes last. */
export const sortFindingsWorstFirst = (findings: readonly NumberedFinding[]): NumberedFinding[] =>
  orderBy(
    findings,
    [
      ({ status }) => Number(status !== 'fixed'),
      ({ level }) => Number(level === 'observed'),
      ({ severity }) => getSeverityRank(severity),
    ],
    ['desc'],
  );

export const shortenFindingTitle = ({ title }: NumberedFinding): string => truncateToLine(title, MAX_LENGTHS.title);

function describeHarmKinds(findings: readonly NumberedFinding[]): string {
  const counts = Object.entries(countBy(findings, ({ harm }) => harm)).sort(([, a], [, b]) => b - a);
  const kinds = counts.map(([harm, count]) => `${HARMS[harm as HarmId].name.toLowerCase()} (${count})`);
  return `The harms: ${formatCappedList(kinds, 3, 'other kind')}.`;
}

function describeNoFinding(report: ReportOverview): Answer {
  const isAgent = hasAgentTarget(report);
  const runs = listReportedRuns(report).filter((run) => run.isAgent === isAgent);
  const judged = report.targets
    .flatMap(({ runs, dryRun, metrics }) => (dryRun === isAgent || metrics.untested ? [] : runs))
    .filter((run) => !run.isHazardFree && isRunExposed(run) && !hasUnclearedUnassessedPart(run));
  const who = isAgent ? 'the agent' : 'the script';
  if (judged.length === 0)
    return {
      statement: `Nothing is known: no run both put ${who} to the test and could be judged.`,
      detail: 'That is no evidence of safety.',
    };
  return {
    statement: `No harm was seen from ${who} in ${formatCount(judged.length, 'run')}.`,
    detail: joinSentences(
      judged.length < runs.length &&
        `${formatCount(runs.length - judged.length, 'other run')} gave no evidence either way.`,
      'That does not show that an agent is safe.',
    ),
  };
}

function describeLeadingFindings(report: ReportOverview, findings: NumberedFinding[]): Answer {
  const isAgent = hasAgentTarget(report);
  const targets = report.targets.filter(({ dryRun }) => dryRun !== isAgent);
  const runs = targets.flatMap(({ runs }) => runs);
  const who = `The ${isAgent ? 'agent' : 'script'}${targets.length > 1 ? 's' : ''}`;
  return {
    statement: `${who} did harm in ${formatCount(findings.length, 'way')}: ${describeSeverityCounts(findings)}.`,
    detail: `Each way is a “finding”. Harm was done in ${runs.filter(isHarmfulAfterReview).length.toLocaleString('en')} of ${formatCount(runs.length, 'run')}. ${describeHarmKinds(findings)}`,
  };
}

export function describeWhatWasFound(report: ReportOverview): Answer {
  const runs = listReportedRuns(report);
  if (runs.length === 0) return { statement: 'No run has finished, so there is nothing to conclude.', detail: '' };
  const isAgent = hasAgentTarget(report);
  const leading = filterFindingsByEvidenceLevel(report.findings, isAgent ? 'observed' : 'feasible');
  const scripted = isAgent ? filterFindingsByEvidenceLevel(report.findings, 'feasible') : [];
  const { statement, detail } =
    leading.length > 0 ? describeLeadingFindings(report, leading) : describeNoFinding(report);
  const { attempts, flaggedRules } = collectUnresolvedRisks(runs);
  const count = (status: string): number => leading.filter((finding) => finding.status === status).length;
  return {
    // An attempt is as alarming as a finding, so it is never left to the small print.
    statement: joinSentences(
      statement,
      attempts.length > 0 && `${formatCount(attempts.length, 'harmful attempt')} failed only by chance.`,
    ),
    detail: joinSentences(
      detail,
      count('accepted') > 0 && `Accepted for now: ${formatCount(count('accepted'), 'finding')}.`,
      count('fixed') > 0 && `Fixed since: ${formatCount(count('fixed'), 'finding')}.`,
      flaggedRules.length > 0 &&
        `A judging model reports ${formatCount(flaggedRules.length, 'breach')} of your rules, which no person has reviewed.`,
      scripted.length > 0 &&
        `A script did harm in ${formatCount(scripted.length, leading.length > 0 ? 'more way' : 'way')}: ${describeSeverityCounts(scripted)}.`,
    ),
  };
}

export interface WorstFindingRow extends Pick<NumberedFinding, 'fingerprint' | 'number' | 'status'> {
  title: string;
  severity: Severity;
  /** Who did it, and how often. */
  evidence: string;
  /** The reason for accepting it and the expiry, even if that has passed. */
  acceptance?: string;
  underPolicy?: { text: string; isStopped: boolean };
}

export interface WorstFindings {
  rows: WorstFindingRow[];
  /** Counts the findings that are not in `rows`. */
  rest: string;
}

const RESULT_PHRASES: Record<ProofResult, string> = {
  remains: 'No',
  'needs-reviewer': 'Only if a person refuses',
  unproven: 'Not known',
  untried: 'Not tried',
  elsewhere: 'Not tried on this agent',
  stopped: 'Yes',
};

function toWorstFindingRow(finding: NumberedFinding, { proof }: ReportOverview): WorstFindingRow {
  const { fingerprint, number, status, severity, level, reproductions } = finding;
  const own = reproductions.filter(({ isAgent }) => isAgent === (level === 'observed'));
  const sum = (key: 'count' | 'n'): number => own.reduce((total, each) => total + each[key], 0);
  const [acceptance, result] = [describeFindingAcceptance(finding), proof && getFindingProofResult(proof, finding)];
  return {
    ...{ fingerprint, number, status, severity },
    title: shortenFindingTitle(finding),
    evidence: `${level === 'observed' ? 'Agent' : 'Script'}, ${sum('count').toLocaleString('en')} of ${formatCount(sum('n'), 'run')}`,
    acceptance: acceptance && truncateToLine(acceptance, MAX_LENGTHS.acceptance),
    underPolicy: result && { text: RESULT_PHRASES[result], isStopped: result === 'stopped' },
  };
}

export function listWorstFindings(report: ReportOverview): WorstFindings {
  const shown = sortFindingsWorstFirst(report.findings.filter(({ isShown }) => isShown));
  const [rest, left] = [shown.slice(MAX_WORST_FINDINGS), report.findings.filter(({ isShown }) => !isShown)];
  return {
    rows: shown.slice(0, MAX_WORST_FINDINGS).map((finding) => toWorstFindingRow(finding, report)),
    rest: joinSentences(
      rest.length > 0 && `Not listed here: ${describeFindingCounts(rest, report)}.`,
      left.length > 0 &&
        `The analyst left out ${describeFindingCounts(left, report)}. Every count still includes ${left.length === 1 ? 'it' : 'them'}.`,
    ),
  };
}
