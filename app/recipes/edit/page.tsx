import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { draftPicture } from '@/components/editor/draft-picture';
import { Editor } from '@/components/editor/editor';
import { Header } from '@/components/shell/header';
import { isInputError } from '@/lib/support/errors';
import { isStorageFault } from '@/lib/support/storage-faults';
import { sharedWorkspace } from '@/lib/workspace/open';
import { addressSchema, openDraft } from '@/lib/workspace/recipes/drafts';
import { editingOf } from '@/lib/workspace/recipes/editor';
import { offeredTargets } from '@/lib/workspace/settings/isolation';

export const metadata: Metadata = { title: 'Edit a recipe' };

export default async function EditPage({ searchParams }: { searchParams: Promise<unknown> }): Promise<ReactNode> {
  const address = addressSchema.safeParse(await searchParams).data ?? notFound();
  const workspace = await sharedWorkspace();
  const opened = await openDraft(workspace, address).catch((error) =>
    isInputError(error) && !isStorageFault(error) ? notFound() : Promise.reject(error),
  );
  const editing = await editingOf(opened);
  return (
    <>
      <Header active="recipes" catalogue={address.catalogue} />
      <Editor
        address={address}
        editing={editing}
        picture={draftPicture(opened.graph, editing)}
        targets={await offeredTargets(workspace)}
      />
    </>
  );
}
