import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { DryRunBadge } from '@/components/ui/badge';
import { getButtonClasses } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { buildHref, optionalTextParamSchema } from '@/components/ui/href';
import { ListRowLink } from '@/components/ui/row-link';
import { SingleColumnPage } from '@/components/ui/single-column-page';
import { LocalDateTime } from '@/components/ui/time';
import { formatPolicyLabel } from '@/lib/campaign/active-policy';
import { formatCount } from '@/lib/support/text';
import { listCatalogueProofs } from '@/lib/workspace/fixes/proof-results';
import { loadPageCatalogue } from '../../opened';

export const metadata: Metadata = { title: 'Proofs' };

export default async function ProofsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { workspace, all, version } = await loadPageCatalogue(
    z.object({ catalogue: optionalTextParamSchema }).parse(await searchParams).catalogue,
  );
  const proofs = await listCatalogueProofs(workspace, version.catalogue);
  return (
    <>
      <FixesHeader path="/fixes/proofs" all={all} version={version} />
      <SingleColumnPage>
        <h1 className="font-semibold text-lg tracking-tight">Proofs</h1>
        {proofs.length === 0 ? (
          <EmptyState
            title="No proof yet"
            text="A proof shows what a policy stops in the worst case, on patterns that it was not made from, and what it costs in ordinary work."
          >
            <Link
              href={buildHref('/fixes/policies', { catalogue: version.catalogue })}
              className={getButtonClasses('primary')}
            >
              Choose a policy
            </Link>
          </EmptyState>
        ) : (
          <ul className="divide-y overflow-hidden rounded-lg border bg-panel">
            {proofs.map((proof) => (
              <li key={proof.id}>
                <ListRowLink href={`/fixes/proofs/${proof.id}`} className="flex items-center gap-3 px-4 py-2.5">
                  <span className="wrap-anywhere font-medium">{formatPolicyLabel(proof)}</span>
                  <span className="wrap-anywhere text-muted">
                    against {proof.target}, on {formatCount(proof.findings.length, 'finding')}
                  </span>
                  {proof.dryRun && <DryRunBadge />}
                  <span className="ml-auto shrink-0 text-muted">
                    <LocalDateTime at={proof.createdAt} />
                  </span>
                </ListRowLink>
              </li>
            ))}
          </ul>
        )}
      </SingleColumnPage>
    </>
  );
}
