import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { type ReactNode, Suspense } from 'react';
import { z } from 'zod';
import { CampaignScreen } from '@/components/campaigns/campaign-screen';
import { AppHeader } from '@/components/shell/header';
import { StorageErrorNotice } from '@/components/storage/notice';
import { optionalCountParamSchema, optionalTextParamSchema } from '@/components/ui/href';
import { WorkProgressScreen } from '@/components/ui/work-progress';
import { loadCampaignView } from '@/lib/workspace/campaigns/campaign-view';
import { getCampaign } from '@/lib/workspace/campaigns/campaigns';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { withNotFoundPage } from '../../opened';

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

async function CampaignContent({ id, query }: { id: string; query: z.infer<typeof querySchema> }): Promise<ReactNode> {
  const view = (await loadCampaignView(await getSharedWorkspace(), id, query.target)) ?? notFound();
  return <CampaignScreen view={view} query={query} />;
}

export default async function CampaignPage({ params, searchParams }: Props): Promise<ReactNode> {
  const query = querySchema.parse(await searchParams);
  const { id, version, settings } = await withNotFoundPage(getCampaign(await getSharedWorkspace(), (await params).id));
  if (query.target && !settings.entrants.some(({ target }) => target.name === query.target)) notFound();
  return (
    <>
      <AppHeader active="campaigns" catalogue={version.catalogue} />
      <StorageErrorNotice />
      <Suspense fallback={<WorkProgressScreen text="Adding up the runs" />}>
        <CampaignContent id={id} query={query} />
      </Suspense>
    </>
  );
}
