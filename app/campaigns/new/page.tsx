import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { NewCampaignForm } from '@/components/campaigns/campaign-form';
import { CatalogueSwitcher } from '@/components/catalogue/catalogue-switcher';
import { AppHeader } from '@/components/shell/header';
import { optionalTextParamSchema } from '@/components/ui/href';
import { loadCatalogueGraph } from '@/lib/workspace/catalogues/catalogues';
import { loadLatestPolicies } from '@/lib/workspace/fixes/policies';
import { loadRecipeSetNames } from '@/lib/workspace/recipes/library';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadPageCatalogue } from '../../opened';

export const metadata: Metadata = { title: 'New campaign' };

export default async function NewCampaignPage({
  searchParams,
}: {
  searchParams: Promise<unknown>;
}): Promise<ReactNode> {
  const query = z
    .object({ catalogue: optionalTextParamSchema, policy: optionalTextParamSchema })
    .parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(query.catalogue);
  return (
    <>
      <AppHeader active="campaigns" catalogue={query.catalogue}>
        <CatalogueSwitcher path="/campaigns/new" catalogues={all} current={version} />
      </AppHeader>
      <NewCampaignForm
        key={version.id}
        version={version}
        targets={await loadSelectableTargets(workspace)}
        services={[...(await loadCatalogueGraph(workspace, version.id)).services.keys()]}
        policies={(await loadLatestPolicies(workspace, version)).map(({ name }) => name)}
        policy={query.policy}
        sets={await loadRecipeSetNames(workspace, version)}
      />
    </>
  );
}
