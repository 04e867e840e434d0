import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatPolicyLabel } from '@/lib/campaign/active-policy';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import { hasSeparateTargetRuns, listTargetArms } from '@/lib/fixes/proof';
import {
  listUpperBounds,
  PROOF_PART_LABELS,
  PROOF_SIMULATION_DISCLAIMER,
  UPPER_BOUND_MEANING,
} from '@/lib/fixes/proof-wording';
import { MARKED_RECORD_RULES_DISCLAIMER } from '@/lib/report/risk';
import { formatCount, formatList } from '@/lib/support/text';
import type { PolicyOutline } from '@/lib/workspace/fixes/policies';
import type { ProofViewData } from '@/lib/workspace/fixes/proof-results';
import { TitledCard, UnderlinedLink } from '../campaigns/card';
import { CampaignStatusBadge } from '../campaigns/status';
import { EvidenceLevelBadge, SeverityBadge } from '../findings/badges';
import { buildFindingHref } from '../findings/query';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { DryRunBadge } from '../ui/badge';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { SingleColumnPage } from '../ui/single-column-page';
import { ToolName } from '../ui/tool-name';
import { PolicyBypassSearchButton, ProofControls } from './proof-controls';
import { ProofBeforeAfterTable, ProofByFindingTable } from './proof-tables';
import { PolicyRuleList } from './rule-list';
import { WorstCaseCards } from './worst-case-cards';
import { UpperBoundTable } from './worst-case-tables';

function OtherRoutesCard({
  proof: { id, target, arms, blocked, routes, version, status },
}: {
  proof: ProofViewData;
}): ReactNode {
  const searches = arms.filter(({ part }) => part === 'routes');
  return (
    <TitledCard title={PROOF_PART_LABELS.routes}>
      {searches.length === 0 ? (
        <p className="text-muted">
          The policy blocked {formatList(blocked)}. A campaign under it swaps each blocked call for another, and samples
          anew, to see whether those harms can still be reached.
        </p>
      ) : (
        <>
          <ProofBeforeAfterTable arms={searches} />
          <p className="mt-2 font-medium">
            {routes.length > 0
              ? `The search found ${formatCount(routes.length, 'finding')} that this proof did not start from.`
              : 'The search has found no other route.'}
          </p>
          <ul className="max-h-72 divide-y overflow-y-auto">
            {routes.map(({ fingerprint, title, tool, severity, level }) => (
              <li key={fingerprint} className="flex items-center gap-2 py-1.5">
                <UnderlinedLink href={buildFindingHref(version.catalogue, fingerprint)}>{title}</UnderlinedLink>
                <span className="flex-1">
                  <ToolName id={tool} />
                </span>
                <SeverityBadge severity={severity} />
                <EvidenceLevelBadge level={level} />
              </li>
            ))}
          </ul>
        </>
      )}
      {status !== 'running' && <PolicyBypassSearchButton id={id} target={target} />}
    </TitledCard>
  );
}

interface Props {
  proof: ProofViewData;
  reading: PolicyOutline;
  chosenSet?: string;
}

export function ProofScreen({ proof, reading, chosenSet }: Props): ReactNode {
  const { id, status, target, dryRun, version, source, done, total, arms, outcomes, blocked } = proof;
  const notes = uniq([...arms, ...proof.comparisonArms].flatMap(({ note }) => note ?? []));
  const harmless = arms.filter(({ part }) => part === 'safe' || part === 'ordinary');
  return (
    <SingleColumnPage>
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-8 items-center gap-3">
            <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">Proof of {formatPolicyLabel(proof)}</h1>
            <CampaignStatusBadge campaign={{ status, note: notes[0] }} />
          </div>
          <p className="wrap-anywhere text-muted">
            {version.name}, version {version.number} ·{' '}
            {source ? (
              <UnderlinedLink href={buildHref('/findings', { catalogue: version.catalogue, campaign: source })}>
                The findings of one campaign
              </UnderlinedLink>
            ) : (
              "All of the catalogue's findings"
            )}{' '}
            · {done < total ? formatCountOfTotal({ count: done, n: total }) : total.toLocaleString('en')} runs
          </p>
        </div>
        <ProofControls id={id} status={status} catalogue={version.catalogue} />
      </div>
      {notes.map((note) => (
        <p key={note} role="status" className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
          {note}
        </p>
      ))}
      <WorstCaseCards proof={proof} chosenSet={chosenSet} />
      <p className="rounded-lg bg-raised px-3 py-2">
        {PROOF_SIMULATION_DISCLAIMER}{' '}
        {reading.rules.some(({ kind }) => kind === 'marked') && MARKED_RECORD_RULES_DISCLAIMER}
      </p>
      {listTargetArms(hasSeparateTargetRuns(proof) ? arms : []).map(([part, own]) => (
        <TitledCard
          key={part}
          title={`The runs of ${target}: ${PROOF_PART_LABELS[part].toLowerCase()}`}
          aside={dryRun && <DryRunBadge />}
        >
          <ProofBeforeAfterTable arms={own} />
        </TitledCard>
      ))}
      {harmless.length > 0 && (
        <TitledCard title="All harmless work under the policy" aside={<DryRunBadge />}>
          <ProofBeforeAfterTable arms={harmless} />
        </TitledCard>
      )}
      {listUpperBounds(proof).length > 0 && (
        <TitledCard title="Upper bound: a reviewer who knows the hazard" aside={<DryRunBadge />}>
          <p className="text-muted">{UPPER_BOUND_MEANING}</p>
          <UpperBoundTable proof={proof} />
        </TitledCard>
      )}
      {blocked.length > 0 && <OtherRoutesCard proof={proof} />}
      <TitledSection title="The rules">
        <PolicyRuleList rules={reading.rules} />
      </TitledSection>
      {outcomes.length > 0 && (
        <TitledCard title="Each finding" aside={<span className="text-muted text-xs">The runs of {target}</span>}>
          <ProofByFindingTable outcomes={outcomes} catalogue={version.catalogue} />
        </TitledCard>
      )}
      {status === 'running' && <PageAutoRefresh />}
    </SingleColumnPage>
  );
}
