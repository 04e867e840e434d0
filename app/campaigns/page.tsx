import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignList } from '@/components/campaigns/campaign-list';
import { AppHeader } from '@/components/shell/header';
import { optionalCountParamSchema, optionalTextParamSchema } from '@/components/ui/href';
import { loadCampaignListPage } from '@/lib/workspace/campaigns/campaign-results';
import { getSharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Campaigns' };

const querySchema = z.object({ catalogue: optionalTextParamSchema, page: optionalCountParamSchema });

export default async function CampaignsPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const { catalogue, page = 1 } = querySchema.parse(await searchParams);
  return (
    <>
      <AppHeader active="campaigns" catalogue={catalogue} />
      <CampaignList
        {...(await loadCampaignListPage(await getSharedWorkspace(), page))}
        catalogue={catalogue}
        page={page}
      />
    </>
  );
}
