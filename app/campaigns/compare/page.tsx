import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignComparisonScreen } from '@/components/campaigns/side-by-side';
import { AppHeader } from '@/components/shell/header';
import { optionalTextParamSchema } from '@/components/ui/href';
import { loadCampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { getSharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Compare campaigns' };

const querySchema = z.object({
  a: optionalTextParamSchema,
  aTarget: optionalTextParamSchema,
  b: optionalTextParamSchema,
  bTarget: optionalTextParamSchema,
});

export default async function ComparePage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const workspace = await getSharedWorkspace();
  const a = (await loadCampaignWithResult(workspace, query.a ?? '', query.aTarget)) ?? notFound();
  const b = (await loadCampaignWithResult(workspace, query.b ?? '', query.bTarget)) ?? notFound();
  return (
    <>
      <AppHeader active="campaigns" catalogue={a.campaign.version.catalogue} />
      <CampaignComparisonScreen sides={[a, b]} />
    </>
  );
}
