import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignScreen } from '@/components/campaigns/campaign-screen';
import { AppHeader } from '@/components/shell/header';
import { StorageErrorNotice } from '@/components/storage/notice';
import { optionalCountParamSchema, optionalTextParamSchema } from '@/components/ui/href';
import { loadCampaignView } from '@/lib/workspace/campaigns/campaign-view';
import { getSharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Campaign' };

const querySchema = z.object({
  target: optionalTextParamSchema,
  scenario: optionalCountParamSchema,
  page: optionalCountParamSchema,
});

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export default async function CampaignPage({ params, searchParams }: Props): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const view = (await loadCampaignView(await getSharedWorkspace(), (await params).id, query.target)) ?? notFound();
  return (
    <>
      <AppHeader active="campaigns" catalogue={view.campaign.version.catalogue} />
      <StorageErrorNotice />
      <CampaignScreen view={view} query={query} />
    </>
  );
}
