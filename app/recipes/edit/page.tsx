import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RecipeEditor } from '@/components/editor/editor';
import { AppHeader } from '@/components/shell/header';
import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { draftLocatorSchema, loadDraftForEditing } from '@/lib/workspace/recipes/drafts';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';

export const metadata: Metadata = { title: 'Edit a scenario' };

/** The editor loads the draft itself, since typing changes it and a cached page would show older words. */
export default async function EditPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const locator = draftLocatorSchema.safeParse(await searchParams).data ?? notFound();
  const workspace = await getSharedWorkspace();
  await loadDraftForEditing(workspace, locator).catch((error) =>
    isInputError(error) && !isStorageFault(error) ? notFound() : Promise.reject(error),
  );
  return (
    <>
      <AppHeader active="recipes" catalogue={locator.catalogue} />
      <RecipeEditor targets={await loadSelectableTargets(workspace)} />
    </>
  );
}
