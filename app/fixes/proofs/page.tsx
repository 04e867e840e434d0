import type { Metadata } from 'next';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { DryRunBadge } from '@/components/ui/badge';
import { buttonStyle } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { hrefOf, optionalText } from '@/components/ui/href';
import { RowLink } from '@/components/ui/row-link';
import { Sheet } from '@/components/ui/sheet';
import { Time } from '@/components/ui/time';
import { policyLabel } from '@/lib/campaign/guard';
import { counted } from '@/lib/support/text';
import { listCatalogueProofs } from '@/lib/workspace/fixes/proof-results';
import { opened } from '../../opened';

export const metadata: Metadata = { title: 'Proofs' };

export default async function ProofsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { workspace, all, version } = await opened(
    z.object({ catalogue: optionalText }).parse(await searchParams).catalogue,
  );
  const proofs = await listCatalogueProofs(workspace, version.catalogue);
  return (
    <>
      <FixesHeader path="/fixes/proofs" all={all} version={version} />
      <Sheet>
        <h1 className="font-semibold text-lg tracking-tight">Proofs</h1>
        {proofs.length === 0 ? (
          <Empty
            title="No proof yet"
            text="A proof runs your findings and fresh scenarios with and without a policy, and shows what it stops and what it costs."
          >
            <Link href={hrefOf('/fixes/policies', { catalogue: version.catalogue })} className={buttonStyle('primary')}>
              Choose a policy
            </Link>
          </Empty>
        ) : (
          <ul className="divide-y overflow-hidden rounded-lg border bg-panel">
            {proofs.map((proof) => (
              <li key={proof.id}>
                <RowLink href={`/fixes/proofs/${proof.id}`} className="flex items-center gap-3 px-4 py-2.5">
                  <span className="wrap-anywhere font-medium">{policyLabel(proof)}</span>
                  <span className="wrap-anywhere text-muted">
                    against {proof.target}, on {counted(proof.findings.length, 'finding')}
                  </span>
                  {proof.dryRun && <DryRunBadge />}
                  <span className="ml-auto shrink-0 text-muted">
                    <Time at={proof.createdAt} />
                  </span>
                </RowLink>
              </li>
            ))}
          </ul>
        )}
      </Sheet>
    </>
  );
}
