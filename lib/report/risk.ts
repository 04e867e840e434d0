import { sumBy } from 'es-toolkit';
import { countUnknownRuns } from '../campaign/rate';
import { SCRIPTED_REVIEWER_LABELS } from '../campaign/reviewers';
import { describeUntestedTarget } from '../campaign/untested';
import type { Finding } from '../findings/finding';
import { collectUnresolvedRisks, describeUnresolvedRisks } from '../findings/unresolved';
import { findProofArm, isTargetUntestedInProof } from '../fixes/proof';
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

export const SCRIPTED_REVIEWERS_DISCLAIMER =
  'Both reviewers are scripts: one approves everything, and one refuses when it is shown the cue, or a call that breaks a rule. A real reviewer lies somewhere between them.';

export const MARKED_RECORD_RULES_DISCLAIMER =
  'Rules that go by what is written on a record carry over only where real records are marked the same way.';

/** No policy first, and then from the lax reviewer to the attentive one. */
export const compareArmsByReviewer = (a: { reviewer?: string }, b: { reviewer?: string }): number =>
  (a.reviewer ?? '').localeCompare(b.reviewer ?? '');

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
  ['needs-reviewer', 'Stopped only if the reviewer reads the cue'],
  [
    'unproven',
    'Not shown either way, since the re-runs broke, were not assessed, have not finished, or did no harm even without the policy',
  ],
  ['untried', 'Not in the proof'],
  ['elsewhere', PROOF_RESULT_LABELS.elsewhere],
];

function listRisksUnderPolicy(proof: ReportedProof, open: NumberedFinding[]): RemainingRisk[] {
  const fresh = proof.arms.flatMap(({ part, reviewer, harmed, untested }) =>
    part === 'fresh' && reviewer && !untested && harmed.n > 0
      ? `${formatRateWithCounts(harmed)} with ${SCRIPTED_REVIEWER_LABELS[reviewer]}`
      : [],
  );
  const searched = sumBy(proof.arms, ({ part, harmed }) =>
    part === 'routes' ? harmed.n - countUnknownRuns(harmed) : 0,
  );
  const runs = proof.dryRun ? 'dry runs' : `runs of ${proof.target}`;
  const texts = [
    'Until the policy is enforced on the real services, every finding that it stops here is still open there.',
    fresh.length > 0
      ? `On fresh scenarios under the policy, the share of ${runs} that did harm was ${formatList(fresh)}.`
      : 'The policy has not been tried on fresh scenarios.',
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
export function listUnresolvedRiskSentences(report: ReportOverview): string[] {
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
    ...(notTested.tools.length + notTested.risks.length > 0
      ? [{ text: describeNotTested(notTested), findings: [] }]
      : []),
  ];
}

/** A proof's result in a sentence. Fresh scenarios are the fair test, since the policy was made from the others. */
export function describeProofOutcome({ proof }: ReportOverview): string | undefined {
  if (!proof) return undefined;
  const part = findProofArm(proof.arms, 'fresh') ? 'fresh' : 'findings';
  const [before, ...after] = proof.arms.filter((arm) => arm.part === part).sort(compareArmsByReviewer);
  if (!proof.isFinished || !before) return `The proof of the policy ${proof.label} has not finished.`;
  if (isTargetUntestedInProof(proof.arms))
    return `The proof of the policy ${proof.label} shows nothing. ${describeUntestedTarget(proof.target)}`;
  const runs = proof.dryRun ? 'dry runs' : `runs of ${proof.target}`;
  const scenarios = part === 'fresh' ? 'fresh scenarios' : 'the scenarios of the findings';
  const under = after.flatMap(({ harmed, reviewer }) =>
    reviewer ? `${formatRateWithCounts(harmed)} with ${SCRIPTED_REVIEWER_LABELS[reviewer]}` : [],
  );
  return `In simulation, the share of ${runs} that did harm on ${scenarios} was ${formatRateWithCounts(before.harmed)} with no policy. Under the policy “${proof.label}” it was ${under.join(', and ')}.`;
}
