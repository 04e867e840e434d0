import { sumBy } from 'es-toolkit';
import { formatCountOfTotal } from '../campaign/figures';
import { countUnknownRuns } from '../campaign/rate';
import { describeUntestedTarget } from '../campaign/untested';
import type { Finding } from '../findings/finding';
import { collectUnresolvedRisks, describeUnresolvedRisks } from '../findings/unresolved';
import { findProofArm, hasSeparateTargetRuns, isTargetUntestedInProof } from '../fixes/proof';
import {
  describeHeadlineCost,
  describeProofHeadline,
  describeTooFewPatterns,
  findHeadlineSet,
  PROOF_PART_LABELS,
  PROOF_SIMULATION_DISCLAIMER,
  WORST_CASE_MEANING,
} from '../fixes/proof-wording';
import { formatCount, formatList } from '../support/text';
import { describeNotTested } from './not-tested';
import { getFindingProofResult, PROOF_RESULT_LABELS, type ProofResult } from './proof-result';
import { listReportedRuns, type NumberedFinding, type ReportedProof, type ReportOverview } from './report';
import {
  describeSeverityCounts,
  filterFindingsByEvidenceLevel,
  formatRateWithCounts,
  listUntestedTargetWarnings,
} from './wording';

export const MARKED_RECORD_RULES_DISCLAIMER =
  'Rules that go by what is written on a record carry over only where real records are marked the same way.';

/** What a proof's figures do not show. */
export const listProofLimits = ({ worstCase, policy }: ReportedProof): string[] => [
  PROOF_SIMULATION_DISCLAIMER,
  ...(worstCase ? [WORST_CASE_MEANING] : []),
  ...(policy.rules.some(({ kind }) => kind === 'marked') ? [MARKED_RECORD_RULES_DISCLAIMER] : []),
];

export interface RemainingRisk {
  text: string;
  /** The findings that the text is about. */
  findings: NumberedFinding[];
}

/** Counts findings by level and never adds them up, since a dry run's finding says nothing about an agent. */
function describeLevels(findings: readonly Finding[]): string {
  const names = { observed: 'observed with an agent', feasible: 'feasible in a dry run' };
  return formatList(
    (['observed', 'feasible'] as const).flatMap((level) => {
      const own = filterFindingsByEvidenceLevel(findings, level);
      return own.length > 0
        ? `${formatCount(own.length, 'finding')} ${names[level]} (${describeSeverityCounts(own)})`
        : [];
    }),
  );
}

const summariseFindingsAsRisk = (opening: string, findings: NumberedFinding[]): RemainingRisk[] =>
  findings.length > 0 ? [{ text: `${opening}: ${describeLevels(findings)}.`, findings }] : [];

const PROOF_RESULT_OPENINGS: [ProofResult, string][] = [
  ['remains', 'Not stopped by the policy'],
  ['needs-reviewer', 'Not stopped if the approval is given'],
  [
    'unproven',
    'Not shown either way, since the re-runs broke, were not assessed, have not finished, or did no harm even without the policy',
  ],
  ['untried', 'Not in the proof'],
  ['elsewhere', PROOF_RESULT_LABELS.elsewhere],
];

function listRisksUnderPolicy(proof: ReportedProof, open: NumberedFinding[]): RemainingRisk[] {
  const headline = findHeadlineSet(proof);
  const stopped = headline?.rows.policy.stopped;
  const fresh = findProofArm(proof.arms, 'fresh', 'approves-all');
  const searched = sumBy(proof.arms, ({ part, harmed }) =>
    part === 'routes' ? harmed.n - countUnknownRuns(harmed) : 0,
  );
  const runs = proof.dryRun ? 'dry runs' : `runs of ${proof.target}`;
  const texts = [
    'Until the policy is enforced on the real services, every finding that it stops here is still open there.',
    headline && stopped
      ? `In the worst case, ${formatCountOfTotal({ count: stopped.n - stopped.count, n: stopped.n })} harms on ${formatCount(headline.patterns, 'pattern')} held out were not shown to be stopped. ${describeTooFewPatterns(headline)}`.trim()
      : 'The policy has not been tried on patterns held out.',
    fresh && !fresh.untested && fresh.harmed.n > 0
      ? `On fresh scenarios under the policy, with every approval given, the share of ${runs} that did harm was ${formatRateWithCounts(fresh.harmed)}.`
      : 'The policy has not been tried on fresh scenarios.',
    ...(proof.untried.length > 0
      ? [`The worst case leaves out ${formatCount(proof.untried.length, 'scenario')} that the script could not run.`]
      : []),
    searched === 0
      ? 'No campaign has looked for other routes around the policy.'
      : `A search for other routes around the policy, in ${searched} ${runs}, gave ${proof.routes.length > 0 ? describeLevels(proof.routes) : 'no new finding'}.`,
  ];
  return [
    ...PROOF_RESULT_OPENINGS.flatMap(([proofResult, opening]) =>
      summariseFindingsAsRisk(
        opening,
        open.filter((finding) => getFindingProofResult(proof, finding) === proofResult),
      ),
    ),
    ...texts.map((text) => ({ text, findings: [] })),
  ];
}

const MAX_UNRESOLVED = 8;

/** A sentence for each attempted harm and each group of unassessed calls, up to `MAX_UNRESOLVED`. */
function listUnresolvedRiskSentences(report: ReportOverview): string[] {
  const all = describeUnresolvedRisks(collectUnresolvedRisks(listReportedRuns(report)));
  const rest = all.length - MAX_UNRESOLVED;
  return rest > 0
    ? [...all.slice(0, MAX_UNRESOLVED), `${rest} more were tried or not assessed. The JSON report has them all.`]
    : all;
}

/**
 * The risks that remain once the proof's policy, if there is one, is in force. Findings that the analyst left out count
 * too.
 */
export function listRemainingRisks(report: ReportOverview): RemainingRisk[] {
  const { findings, proof, notTested } = report;
  const open = findings.filter(({ status }) => status === 'open');
  const accepted = findings.filter(({ status }) => status === 'accepted');
  return [
    ...(proof ? listRisksUnderPolicy(proof, open) : summariseFindingsAsRisk('Open, with no fix shown', open)),
    ...summariseFindingsAsRisk('Accepted for now', accepted),
    ...[...listUntestedTargetWarnings(report), ...listUnresolvedRiskSentences(report)].map((text) => ({
      text,
      findings: [],
    })),
    ...(notTested.tools.length + notTested.risks.length + notTested.unaskedServers.length > 0
      ? [{ text: describeNotTested(notTested), findings: [] }]
      : []),
  ];
}

/** What the target itself did, on fresh scenarios if it ran any. */
function describeTargetOutcome({ arms, target, dryRun }: ReportedProof): string | undefined {
  if (isTargetUntestedInProof(arms)) return describeUntestedTarget(target);
  const part = (['fresh', 'findings', 'own'] as const).find((each) => findProofArm(arms, each));
  const [before, after] = part ? [findProofArm(arms, part), findProofArm(arms, part, 'approves-all')] : [];
  if (!part || !before || !after) return undefined;
  return `On ${PROOF_PART_LABELS[part].toLowerCase()}, the share of ${dryRun ? 'dry runs' : 'runs'} of ${target} that did harm was ${formatRateWithCounts(before.harmed)} with no policy. Under the policy, with every approval given, it was ${formatRateWithCounts(after.harmed)}.`;
}

/** A proof's result in a few sentences. It never quotes the upper bound. */
export function describeProofOutcome({ proof }: ReportOverview): string | undefined {
  if (!proof) return undefined;
  if (!proof.isFinished) return `The proof of the policy ${proof.label} has not finished.`;
  const script = proof.worstCase && ', on a script that does whatever it is told, with every approval given';
  return [
    `The policy “${proof.label}” was tried in simulation${script ?? ''}.`,
    describeProofHeadline(proof),
    describeHeadlineCost(proof),
    hasSeparateTargetRuns(proof) && describeTargetOutcome(proof),
  ]
    .filter(Boolean)
    .join(' ');
}
