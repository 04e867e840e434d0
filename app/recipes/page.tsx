import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { CatalogueBar } from '@/components/catalogue/catalogue-bar';
import { Library, libraryQuerySchema } from '@/components/recipes/library';
import { Header } from '@/components/shell/header';
import { BUILTIN, catalogues } from '@/lib/workspace/catalogues';
import { offeredTargets } from '@/lib/workspace/isolation';
import { libraryOf } from '@/lib/workspace/library';
import { sharedWorkspace } from '@/lib/workspace/workspace';

export const metadata: Metadata = { title: 'Recipes' };

export default async function RecipesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = libraryQuerySchema.parse(await searchParams);
  const workspace = await sharedWorkspace();
  const all = await catalogues(workspace);
  const version = all.find(({ catalogue }) => catalogue === (query.catalogue ?? BUILTIN.catalogue)) ?? notFound();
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
