import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { ProofScreen } from '@/components/fixes/proof-screen';
import { buildPolicyOutline } from '@/lib/workspace/fixes/policies';
import { loadProofView } from '@/lib/workspace/fixes/proof-results';
import { loadPageCatalogue, withNotFoundPage } from '../../../opened';

export const metadata: Metadata = { title: 'Proof' };

export default async function ProofPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { workspace, all } = await loadPageCatalogue();
  const proof = await withNotFoundPage(loadProofView(workspace, (await params).id));
  return (
    <>
      <FixesHeader path="/fixes/proofs" all={all} version={proof.version} />
      <ProofScreen proof={proof} reading={await buildPolicyOutline(workspace, proof.version, proof.policy)} />
    </>
  );
}
