import { sumBy } from 'es-toolkit';
import { countUnknownRuns } from '../../campaign/rate';
import { findHeadlineSet, formatWholePercent } from '../../fixes/proof-wording';
import { formatCount } from '../../support/text';
import { getFindingProofResult, type ProofResult } from '../proof-result';
import type { NumberedFinding, ReportedProof, ReportOverview } from '../report';
import { shortenFindingTitle, sortFindingsWorstFirst } from './found';
import { describeFindingCounts, joinSentences } from './phrases';
import { UNKNOWN_RESULTS } from './policy-result';
import type { Answer } from './tested';

const listFindingsWithStatus = ({ findings }: ReportOverview, wanted: string): NumberedFinding[] =>
  findings.filter(({ status }) => status === wanted);

export function describeWhatRemains(report: ReportOverview): Answer {
  const { proof } = report;
  const [open, accepted] = [listFindingsWithStatus(report, 'open'), listFindingsWithStatus(report, 'accepted')];
  const left = open.filter((finding) => !proof || getFindingProofResult(proof, finding) !== 'stopped');
  const stopped = proof && findHeadlineSet(proof)?.rows.policy.stopped;
  const missed = stopped && { count: stopped.n - stopped.count, n: stopped.n, rate: null };
  const closed = open.length > 0 ? 'The policy left no open finding.' : 'No finding is open.';
  const none = report.findings.length > 0 ? closed : 'Not known. Having no finding does not mean having no risk.';
  return {
    statement:
      left.length > 0
        ? `${proof ? 'With the policy, still open' : 'Open, with no fix shown'}: ${describeFindingCounts(left, report)}.`
        : none,
    detail: joinSentences(
      Boolean(missed?.count) &&
        missed &&
        `${missed.count.toLocaleString('en')} of the ${formatCount(missed.n, 'new harm')} (${formatWholePercent(missed)}) ${missed.count === 1 ? 'was' : 'were'} not shown to be stopped.`,
      proof && !missed && 'The policy was not tried on kinds of task that it was not made from.',
      accepted.length > 0 && `Accepted for now, and not fixed: ${describeFindingCounts(accepted, report)}.`,
      'Any risk in what was not tested remains too.',
    ),
  };
}

const RESULT_GROUPS: [opening: string, results: ProofResult[]][] = [
  ['Stopped by no rule, and by no approval', ['remains']],
  ['Stopped only if the person who is asked sees the danger and refuses', ['needs-reviewer']],
  ['Not tried under the policy, or with no clear result', UNKNOWN_RESULTS],
];

function describeRouteSearch({ arms, routes }: ReportedProof): string {
  const searched = sumBy(arms, ({ part, harmed }) => (part === 'routes' ? harmed.n - countUnknownRuns(harmed) : 0));
  return searched === 0
    ? 'Nobody has searched for ways around the policy.'
    : `A search for ways around the policy found ${routes.length || 'none'}, in ${formatCount(searched, 'run')}.`;
}

/** What a proof's policy leaves. With no proof, the short answer says it all. */
export function listRisksLeftByPolicy(report: ReportOverview): string[] {
  const { proof } = report;
  if (!proof) return [];
  const open = listFindingsWithStatus(report, 'open');
  return [
    ...RESULT_GROUPS.flatMap(([opening, results]) => {
      const own = open.filter((finding) => results.includes(getFindingProofResult(proof, finding)));
      const [worst] = sortFindingsWorstFirst(own);
      if (!worst) return [];
      return joinSentences(
        `${opening}: ${describeFindingCounts(own, report)}.`,
        worst.isShown &&
          `${own.length > 1 ? 'The worst' : 'It'} is number ${worst.number}, “${shortenFindingTitle(worst)}”.`,
      );
    }),
    `${describeRouteSearch(proof)} It stops nothing in real use until it is enforced in front of the real services.`,
  ];
}
