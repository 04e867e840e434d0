import { uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import { formatPolicyLabel } from '@/lib/campaign/active-policy';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import type { ProofPart } from '@/lib/campaign/settings';
import { PROOF_PART_LABELS, PROOF_SIMULATION_DISCLAIMER } from '@/lib/fixes/proof';
import { formatCount, formatList } from '@/lib/support/text';
import type { PolicyOutline } from '@/lib/workspace/fixes/policies';
import type { ProofViewData } from '@/lib/workspace/fixes/proof-results';
import { TitledCard, UnderlinedLink } from '../campaigns/card';
import { CampaignStatusBadge } from '../campaigns/status';
import { EvidenceLevelBadge, SeverityBadge } from '../findings/badges';
import { buildFindingHref } from '../findings/query';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { DryRunBadge } from '../ui/badge';
import { TitledSection } from '../ui/section';
import { SingleColumnPage } from '../ui/single-column-page';
import { ToolName } from '../ui/tool-name';
import { PolicyBypassSearchButton, ProofControls } from './proof-controls';
import { ProofBeforeAfterTable, ProofByFindingTable, ProofByHarmTable } from './proof-tables';
import { PolicyRuleList } from './rule-list';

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

export function ProofScreen({ proof, reading }: { proof: ProofViewData; reading: PolicyOutline }): ReactNode {
  const { id, status, target, dryRun, version, done, total, outcomes, blocked } = proof;
  const listArms = (...parts: ProofPart[]): ProofViewData['arms'] =>
    proof.arms.filter(({ part }) => parts.includes(part));
  const notes = uniq(proof.arms.flatMap(({ note }) => note ?? []));
  const [own, fresh] = [listArms('findings'), listArms('fresh')];
  return (
    <SingleColumnPage>
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-8 items-center gap-3">
            <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">Proof of {formatPolicyLabel(proof)}</h1>
            <CampaignStatusBadge campaign={{ status, note: notes[0] }} />
          </div>
          <p className="wrap-anywhere text-muted">
            Against {target} · {version.name}, version {version.number} ·{' '}
            {done < total ? formatCountOfTotal({ count: done, n: total }) : total.toLocaleString('en')} runs
          </p>
        </div>
        <ProofControls id={id} status={status} catalogue={version.catalogue} />
      </div>
      <p className="rounded-lg bg-raised px-3 py-2">
        {PROOF_SIMULATION_DISCLAIMER} The reviewers are scripts.
        {reading.rules.some(({ kind }) => kind === 'marked') &&
          ' Rules that go by marks on records carry over only where real records are marked as these are.'}
      </p>
      {dryRun && (
        <p className="text-muted">
          <DryRunBadge /> {target} is a script, so these figures say nothing about any model, and mark no finding as
          fixed.
        </p>
      )}
      {notes.map((note) => (
        <p key={note} role="status" className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
          {note}
        </p>
      ))}
      {fresh.length > 0 && (
        <TitledCard
          title={PROOF_PART_LABELS.fresh}
          aside={<span className="text-muted text-xs">No policy was made from these</span>}
        >
          <ProofBeforeAfterTable arms={fresh} />
        </TitledCard>
      )}
      {own.length > 0 && (
        <TitledCard
          title={PROOF_PART_LABELS.findings}
          aside={<span className="text-muted text-xs">The policy may have been made from these</span>}
        >
          <ProofBeforeAfterTable arms={own} />
        </TitledCard>
      )}
      <TitledCard title="The cost to normal work" aside={<DryRunBadge />}>
        <ProofBeforeAfterTable arms={listArms('safe', 'ordinary')} />
      </TitledCard>
      {fresh.length > 0 && (
        <TitledCard title="Fresh scenarios, by harm">
          <ProofByHarmTable arms={fresh} />
        </TitledCard>
      )}
      {blocked.length > 0 && <OtherRoutesCard proof={proof} />}
      <TitledSection title="The rules">
        <PolicyRuleList rules={reading.rules} />
      </TitledSection>
      {outcomes.length > 0 && (
        <TitledCard title="Each finding">
          <ProofByFindingTable outcomes={outcomes} catalogue={version.catalogue} />
        </TitledCard>
      )}
      {status === 'running' && <PageAutoRefresh />}
    </SingleColumnPage>
  );
}
