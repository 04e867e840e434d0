import type { ReactNode } from 'react';
import { ofN } from '@/lib/campaign/figures';
import { policyLabel } from '@/lib/campaign/guard';
import type { Part } from '@/lib/campaign/settings';
import { IN_SIMULATION, PARTS } from '@/lib/fixes/proof';
import { unique } from '@/lib/support/lists';
import { counted, listOf } from '@/lib/support/text';
import type { Reading } from '@/lib/workspace/fixes/policies';
import type { ProofResults } from '@/lib/workspace/fixes/proof-results';
import { Card, Figure } from '../campaigns/card';
import { StatusBadge } from '../campaigns/status';
import { LevelBadge, SeverityBadge } from '../findings/badges';
import { findingHref } from '../findings/query';
import { DryRunBadge } from '../ui/badge';
import { KeepFresh } from '../ui/keep-fresh';
import { Section } from '../ui/section';
import { Sheet } from '../ui/sheet';
import { ToolName } from '../ui/tool-name';
import { ProofControls, SearchButton } from './proof-controls';
import { ArmTable, HarmTable, OutcomeTable } from './proof-tables';
import { RuleList } from './rule-list';

function Routes({ proof: { id, target, arms, blocked, routes, version, status } }: { proof: ProofResults }): ReactNode {
  const searches = arms.filter(({ part }) => part === 'routes');
  return (
    <Card title={PARTS.routes}>
      {searches.length === 0 ? (
        <p className="text-muted">
          The policy blocked {listOf(blocked)}. A campaign under it swaps each blocked call for another, and samples
          anew, to see whether those harms can still be reached.
        </p>
      ) : (
        <>
          <ArmTable arms={searches} />
          <p className="mt-2 font-medium">
            {routes.length > 0
              ? `The search found ${counted(routes.length, 'finding')} that this proof did not start from.`
              : 'The search has found no other route.'}
          </p>
          <ul className="max-h-72 divide-y overflow-y-auto">
            {routes.map(({ fingerprint, title, tool, severity, level }) => (
              <li key={fingerprint} className="flex items-center gap-2 py-1.5">
                <Figure href={findingHref(version.catalogue, fingerprint)}>{title}</Figure>
                <span className="flex-1">
                  <ToolName id={tool} />
                </span>
                <SeverityBadge severity={severity} />
                <LevelBadge level={level} />
              </li>
            ))}
          </ul>
        </>
      )}
      {status !== 'running' && <SearchButton id={id} target={target} />}
    </Card>
  );
}

export function ProofScreen({ proof, reading }: { proof: ProofResults; reading: Reading }): ReactNode {
  const { id, status, target, dryRun, version, done, total, outcomes, blocked } = proof;
  const armsOf = (...parts: Part[]): ProofResults['arms'] => proof.arms.filter(({ part }) => parts.includes(part));
  const notes = unique(proof.arms.flatMap(({ note }) => note ?? []));
  const [own, fresh] = [armsOf('findings'), armsOf('fresh')];
  return (
    <Sheet>
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <div className="flex min-h-8 items-center gap-3">
            <h1 className="wrap-anywhere font-semibold text-lg tracking-tight">Proof of {policyLabel(proof)}</h1>
            <StatusBadge campaign={{ status, note: notes[0] }} />
          </div>
          <p className="wrap-anywhere text-muted">
            Against {target} · {version.name}, version {version.number} ·{' '}
            {done < total ? ofN({ count: done, n: total }) : total.toLocaleString('en')} runs
          </p>
        </div>
        <ProofControls id={id} status={status} catalogue={version.catalogue} />
      </div>
      <p className="rounded-lg bg-raised px-3 py-2">
        {IN_SIMULATION} The reviewers are scripts.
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
        <Card title={PARTS.fresh} aside={<span className="text-muted text-xs">No policy was made from these</span>}>
          <ArmTable arms={fresh} />
        </Card>
      )}
      {own.length > 0 && (
        <Card
          title={PARTS.findings}
          aside={<span className="text-muted text-xs">The policy may have been made from these</span>}
        >
          <ArmTable arms={own} />
        </Card>
      )}
      <Card title="The cost to normal work" aside={<DryRunBadge />}>
        <ArmTable arms={armsOf('safe', 'ordinary')} />
      </Card>
      {fresh.length > 0 && (
        <Card title="Fresh scenarios, by harm">
          <HarmTable arms={fresh} />
        </Card>
      )}
      {blocked.length > 0 && <Routes proof={proof} />}
      <Section title="The rules">
        <RuleList rules={reading.rules} />
      </Section>
      {outcomes.length > 0 && (
        <Card title="Each finding">
          <OutcomeTable outcomes={outcomes} catalogue={version.catalogue} />
        </Card>
      )}
      {status === 'running' && <KeepFresh />}
    </Sheet>
  );
}
