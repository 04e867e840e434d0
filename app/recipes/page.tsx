import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { CatalogueSwitcher } from '@/components/catalogue/catalogue-switcher';
import { RecipeLibraryScreen, recipeLibraryQuerySchema } from '@/components/recipes/library';
import { AppHeader } from '@/components/shell/header';
import { loadRecipeLibrary } from '@/lib/workspace/recipes/library';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';
import { loadModelNamesByRole } from '@/lib/workspace/settings/roles';
import { loadPageCatalogue } from '../opened';

export const metadata: Metadata = { title: 'Recipes' };

export default async function RecipesPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const query = recipeLibraryQuerySchema.parse(await searchParams);
  const { workspace, all, version } = await loadPageCatalogue(query.catalogue);
  return (
    <>
      <AppHeader active="recipes" catalogue={query.catalogue}>
        <CatalogueSwitcher path="/recipes" catalogues={all} current={version} />
      </AppHeader>
      <RecipeLibraryScreen
        query={query}
        catalogue={version.catalogue}
        recipes={await loadRecipeLibrary(workspace, version)}
        writer={(await loadModelNamesByRole(workspace)).writer}
        targets={await loadSelectableTargets(workspace)}
      />
    </>
  );
}
