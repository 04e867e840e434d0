import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RecipeEditor } from '@/components/editor/editor';
import { CannotOpenPage } from '@/components/shell/cannot-open';
import { AppHeader } from '@/components/shell/header';
import { buildHref } from '@/components/ui/href';
import { getErrorMessage, isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { draftLocatorSchema, loadDraftForEditing } from '@/lib/workspace/recipes/drafts';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';

export const metadata: Metadata = { title: 'Edit a scenario' };

/** The editor loads the draft itself, since typing changes it and a cached page would show older words. */
export default async function EditPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const locator = draftLocatorSchema.safeParse(await searchParams).data ?? notFound();
  const workspace = await getSharedWorkspace();
  try {
    await loadDraftForEditing(workspace, locator);
  } catch (error) {
    if (!isInputError(error) || isStorageFault(error)) throw error;
    const link = { href: buildHref('/recipes', { catalogue: locator.catalogue }), label: 'See the saved recipes' };
    return <CannotOpenPage title="This recipe cannot be opened" text={getErrorMessage(error)} link={link} />;
  }
  return (
    <>
      <AppHeader active="recipes" catalogue={locator.catalogue} />
      <RecipeEditor targets={await loadSelectableTargets(workspace)} />
    </>
  );
}
