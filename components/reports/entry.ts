import { describeFindingAcceptance } from '@/lib/findings/describe';
import { getFindingProofResult, PROOF_RESULT_LABELS } from '@/lib/report/proof-result';
import type { NumberedFinding, ReportOverview } from '@/lib/report/report';
import { describeReproductionRate } from '@/lib/report/wording';
import { EVIDENCE_LEVEL_LABELS } from '@/lib/taxonomy/levels';
import type { Severity } from '@/lib/taxonomy/severity';
import { buildHref } from '../ui/href';

/** The fields of a finding that the report editor and the slides need, formatted as text. */
export interface ReportFindingEntry
  extends Pick<NumberedFinding, 'fingerprint' | 'title' | 'harm' | 'tool' | 'status' | 'reason'> {
  severity: Severity;
  isObserved: boolean;
  level: string;
  reproductionSummary: string;
  /** The reason for accepting it, and the expiry. */
  acceptance?: string;
  proofResult?: string;
  run: string;
  href: string;
}

export function toReportFindingEntry(finding: NumberedFinding, { proof, scope }: ReportOverview): ReportFindingEntry {
  const { fingerprint, title, harm, tool, status, severity, reason, level, reproductions, example } = finding;
  return {
    fingerprint,
    title,
    harm,
    tool,
    status,
    severity,
    reason,
    isObserved: level === 'observed',
    level: EVIDENCE_LEVEL_LABELS[level],
    reproductionSummary: reproductions.map(describeReproductionRate).join('; '),
    acceptance: describeFindingAcceptance(finding),
    proofResult:
      proof &&
      `${PROOF_RESULT_LABELS[getFindingProofResult(proof, finding)]} (${proof.dryRun ? 'dry run' : 'in simulation'})`,
    run: example.run,
    href: buildHref('/findings', { finding: fingerprint, catalogue: scope.catalogue.id }),
  };
}
