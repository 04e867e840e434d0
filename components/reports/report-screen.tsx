import type { ReactNode } from 'react';
import { formatPolicyLabel } from '@/lib/campaign/active-policy';
import { compareFindingsByPriority } from '@/lib/findings/finding';
import { NO_PROOF_ID } from '@/lib/report/presentation';
import type { ReportOverview } from '@/lib/report/report';
import { describeProofOutcome } from '@/lib/report/risk';
import type { ReportSource } from '@/lib/report/subject';
import { buildReportHeadline, describeUnfinishedCampaign, formatReportedTargetName } from '@/lib/report/wording';
import { findDefaultReportProof, type ReportProofOption } from '@/lib/workspace/reports/proof';
import { getDefaultReportTitle } from '@/lib/workspace/reports/scope';
import type { SelectOption } from '../ui/form';
import { buildHref } from '../ui/href';
import { SingleColumnPage } from '../ui/single-column-page';
import { formatDateTime } from '../ui/time';
import { toReportFindingEntry } from './entry';
import { ReportEditor } from './report-editor';

const formatProofLabel = (proof: ReportProofOption): string =>
  [
    formatPolicyLabel(proof),
    formatReportedTargetName({ name: proof.target, dryRun: proof.dryRun }),
    formatDateTime(proof.createdAt),
    !proof.isFinished && 'unfinished',
    !proof.fits && 'from another campaign',
  ]
    .filter(Boolean)
    .join(' · ');

export function ReportScreen({
  subject,
  overview,
  proofs,
  views,
  since,
  children,
}: {
  subject: ReportSource;
  overview: ReportOverview;
  proofs: ReportProofOption[];
  views: string[];
  since?: string;
  children: ReactNode;
}): ReactNode {
  const { id, campaign, version, presentation } = subject;
  const choices: SelectOption[] = [
    ['', findDefaultReportProof(proofs) ? 'The latest that has finished' : 'The latest that has finished (none yet)'],
    ...proofs.map((proof): SelectOption => [proof.id, formatProofLabel(proof)]),
    [NO_PROOF_ID, 'No proof'],
  ];
  return (
    <SingleColumnPage>
      <ReportEditor
        key={id}
        campaign={id}
        stored={presentation}
        name={overview.scope.name}
        source={campaign ? `/campaigns/${id}` : buildHref('/runs', { catalogue: version.catalogue, campaign: id })}
        defaultTitle={getDefaultReportTitle(subject)}
        headline={buildReportHeadline(overview)}
        unfinished={describeUnfinishedCampaign(overview)}
        entries={overview.findings
          .toSorted(compareFindingsByPriority)
          .map((finding) => toReportFindingEntry(finding, overview))}
        proofs={choices}
        views={views}
        proof={overview.proof && { id: overview.proof.id, result: describeProofOutcome(overview) }}
        since={since}
      >
        {children}
      </ReportEditor>
    </SingleColumnPage>
  );
}
