import type { ReactNode } from 'react';
import { policyLabel } from '@/lib/campaign/guard';
import { byWeight } from '@/lib/findings/finding';
import { NO_PROOF } from '@/lib/report/presentation';
import type { Overview } from '@/lib/report/report';
import { describeProof } from '@/lib/report/risk';
import type { Subject } from '@/lib/report/subject';
import { describeUnfinished, headlineOf, nameOfTarget } from '@/lib/report/wording';
import { type ProofChoice, usualProof } from '@/lib/workspace/reports/proof';
import { usualTitleOf } from '@/lib/workspace/reports/scope';
import type { Choice } from '../ui/form';
import { hrefOf } from '../ui/href';
import { Sheet } from '../ui/sheet';
import { formatTime } from '../ui/time';
import { Composer } from './composer';
import { entryOf } from './entry';

const labelOf = (proof: ProofChoice): string =>
  [
    policyLabel(proof),
    nameOfTarget({ name: proof.target, dryRun: proof.dryRun }),
    formatTime(proof.createdAt),
    !proof.isFinished && 'unfinished',
    !proof.fits && 'from another campaign',
  ]
    .filter(Boolean)
    .join(' · ');

export function ReportScreen({
  subject,
  overview,
  proofs,
}: {
  subject: Subject;
  overview: Overview;
  proofs: ProofChoice[];
}): ReactNode {
  const { id, campaign, version, presentation } = subject;
  const choices: Choice[] = [
    ['', usualProof(proofs) ? 'The latest that has finished' : 'The latest that has finished (none yet)'],
    ...proofs.map((proof): Choice => [proof.id, labelOf(proof)]),
    [NO_PROOF, 'No proof'],
  ];
  return (
    <Sheet>
      <Composer
        key={id}
        campaign={id}
        stored={presentation}
        name={overview.scope.name}
        source={campaign ? `/campaigns/${id}` : hrefOf('/runs', { catalogue: version.catalogue, campaign: id })}
        usualTitle={usualTitleOf(subject)}
        headline={headlineOf(overview)}
        unfinished={describeUnfinished(overview)}
        entries={overview.findings.toSorted(byWeight).map((finding) => entryOf(finding, overview))}
        proofs={choices}
        proof={overview.proof && { id: overview.proof.id, result: describeProof(overview) }}
      />
    </Sheet>
  );
}
