import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignList } from '@/components/campaigns/campaign-list';
import { Header } from '@/components/shell/header';
import { optionalCount, optionalText } from '@/components/ui/href';
import { campaignsPage } from '@/lib/workspace/campaigns/campaign-results';
import { sharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Campaigns' };

const querySchema = z.object({ catalogue: optionalText, page: optionalCount });

export default async function CampaignsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue, page = 1 } = querySchema.parse(await searchParams);
  return (
    <>
      <Header active="campaigns" catalogue={catalogue} />
      <CampaignList {...(await campaignsPage(await sharedWorkspace(), page))} catalogue={catalogue} page={page} />
    </>
  );
}
