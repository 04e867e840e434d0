import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { ProofScreen } from '@/components/fixes/proof-screen';
import { optionalTextParamSchema } from '@/components/ui/href';
import { buildPolicyOutline } from '@/lib/workspace/fixes/policies';
import { loadProofView } from '@/lib/workspace/fixes/proof-results';
import { loadPageCatalogue, withNotFoundPage } from '../../../opened';

export const metadata: Metadata = { title: 'Proof' };

export default async function ProofPage({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const { workspace, all } = await loadPageCatalogue();
  const { set } = z.object({ set: optionalTextParamSchema }).parse(await searchParams);
  const proof = await withNotFoundPage(loadProofView(workspace, (await params).id));
  return (
    <>
      <FixesHeader path="/fixes/proofs" all={all} version={proof.version} />
      <ProofScreen
        proof={proof}
        chosenSet={set}
        reading={await buildPolicyOutline(workspace, proof.version, proof.policy)}
      />
    </>
  );
}
