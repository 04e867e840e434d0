import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { CampaignForm } from '@/components/campaigns/campaign-form';
import { CatalogueBar } from '@/components/catalogue/catalogue-bar';
import { Header } from '@/components/shell/header';
import { optionalText } from '@/components/ui/href';
import { graphOf } from '@/lib/workspace/catalogues/catalogues';
import { policiesOf } from '@/lib/workspace/fixes/policies';
import { setsOf } from '@/lib/workspace/recipes/library';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { opened } from '../../opened';

export const metadata: Metadata = { title: 'New campaign' };

export default async function NewCampaignPage({
  searchParams,
}: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const query = z.object({ catalogue: optionalText, policy: optionalText }).parse(await searchParams);
  const { workspace, all, version } = await opened(query.catalogue);
  return (
    <>
      <Header active="campaigns" catalogue={query.catalogue}>
        <CatalogueBar path="/campaigns/new" catalogues={all} current={version} />
      </Header>
      <CampaignForm
        key={version.id}
        version={version}
        targets={await offeredTargets(workspace)}
        services={[...(await graphOf(workspace, version.id)).services.keys()]}
        policies={(await policiesOf(workspace, version)).map(({ name }) => name)}
        policy={query.policy}
        sets={await setsOf(workspace, version)}
      />
    </>
  );
}
