import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignScreen } from '@/components/campaigns/campaign-screen';
import { Header } from '@/components/shell/header';
import { StorageNotice } from '@/components/storage/notice';
import { optionalCount, optionalText } from '@/components/ui/href';
import { campaignView } from '@/lib/workspace/campaigns/campaign-view';
import { sharedWorkspace } from '@/lib/workspace/open';

export const metadata: Metadata = { title: 'Campaign' };

const querySchema = z.object({ target: optionalText, scenario: optionalCount, page: optionalCount });

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<unknown>;
}

export default async function CampaignPage({ params, searchParams }: Props): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const view = (await campaignView(await sharedWorkspace(), (await params).id, query.target)) ?? notFound();
  return (
    <>
      <Header active="campaigns" catalogue={view.campaign.version.catalogue} />
      <StorageNotice />
      <CampaignScreen view={view} query={query} />
    </>
  );
}
