import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { FixesHeader } from '@/components/fixes/fixes-header';
import { ProofScreen } from '@/components/fixes/proof-screen';
import { readPolicy } from '@/lib/workspace/fixes/policies';
import { proofResults } from '@/lib/workspace/fixes/proof-results';
import { opened, orNotFound } from '../../../opened';

export const metadata: Metadata = { title: 'Proof' };

export default async function ProofPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { workspace, all } = await opened();
  const proof = await orNotFound(proofResults(workspace, (await params).id));
  return (
    <>
      <FixesHeader path="/fixes/proofs" all={all} version={proof.version} />
      <ProofScreen proof={proof} reading={await readPolicy(workspace, proof.version, proof.policy)} />
    </>
  );
}
