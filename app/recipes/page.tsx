import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CatalogueBar } from '@/components/catalogue/catalogue-bar';
import { Library, libraryQuerySchema } from '@/components/recipes/library';
import { Header } from '@/components/shell/header';
import { libraryOf } from '@/lib/workspace/recipes/library';
import { offeredTargets } from '@/lib/workspace/settings/isolation';
import { opened } from '../opened';

export const metadata: Metadata = { title: 'Recipes' };

export default async function RecipesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = libraryQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await opened(query.catalogue);
  return (
    <>
      <Header active="recipes" catalogue={query.catalogue}>
        <CatalogueBar path="/recipes" catalogues={all} current={version} />
      </Header>
      <Library
        query={query}
        catalogue={version.catalogue}
        recipes={await libraryOf(workspace, version)}
        targets={await offeredTargets(workspace)}
      />
    </>
  );
}
