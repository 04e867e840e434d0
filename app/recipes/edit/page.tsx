import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { buildRecipeDraftPicture } from '@/components/editor/draft-picture';
import { RecipeEditor } from '@/components/editor/editor';
import { AppHeader } from '@/components/shell/header';
import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';
import { getSharedWorkspace } from '@/lib/workspace/open';
import { draftLocatorSchema, loadDraftForEditing } from '@/lib/workspace/recipes/drafts';
import { buildRecipeEditorState } from '@/lib/workspace/recipes/editor';
import { loadSelectableTargets } from '@/lib/workspace/settings/isolation';

export const metadata: Metadata = { title: 'Edit a recipe' };

export default async function EditPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const locator = draftLocatorSchema.safeParse(await searchParams).data ?? notFound();
  const workspace = await getSharedWorkspace();
  const opened = await loadDraftForEditing(workspace, locator).catch((error) =>
    isInputError(error) && !isStorageFault(error) ? notFound() : Promise.reject(error),
  );
  const editing = await buildRecipeEditorState(opened);
  return (
    <>
      <AppHeader active="recipes" catalogue={locator.catalogue} />
      <RecipeEditor
        address={locator}
        editing={editing}
        picture={buildRecipeDraftPicture(opened.graph, editing)}
        targets={await loadSelectableTargets(workspace)}
      />
    </>
  );
}
