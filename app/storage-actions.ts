'use server';

import { InputError } from '@/lib/support/errors';
import { findRecentStorageFault } from '@/lib/support/storage-faults';
import { formatCount } from '@/lib/support/text';
import {
  countCampaignRunsToDelete,
  deleteCampaignWithRuns,
  deleteCatalogueWithRuns,
  describeCatalogueDeletedWith,
  describeCatalogueSize,
  describeDecisionsDeletedWith,
  getDeletableCatalogue,
  loadCatalogueSize,
} from '@/lib/workspace/data/deletion';
import { handleServerRequest, parseTrimmedString, type ServerActionResult } from './answer';

export async function checkStorageHealthAction(): Promise<ServerActionResult<void>> {
  return handleServerRequest(async () => {
    const fault = findRecentStorageFault();
    if (fault) throw new InputError(fault);
  });
}

interface DeletionPreview {
  what: string;
  /** These go only if the user agrees to it separately. */
  decisions?: string;
}

/** Describes everything that deleting the catalogue would remove. */
export async function previewCatalogueDeletionAction(id: string): Promise<ServerActionResult<DeletionPreview>> {
  return handleServerRequest(async (workspace) => {
    const { catalogue, name } = await getDeletableCatalogue(workspace, parseTrimmedString(id));
    return {
      what: `"${name}", with ${describeCatalogueSize(await loadCatalogueSize(workspace, catalogue))}`,
      decisions: await describeDecisionsDeletedWith(workspace, { catalogue }),
    };
  });
}

export async function previewCampaignDeletionAction(id: string): Promise<ServerActionResult<DeletionPreview>> {
  return handleServerRequest(async (workspace) => {
    const runs = formatCount(await countCampaignRunsToDelete(workspace, parseTrimmedString(id)), 'run');
    const catalogue = await describeCatalogueDeletedWith(workspace, parseTrimmedString(id));
    return {
      what: `${runs}, with any reviews and all that was learned from them${catalogue}`,
      decisions: await describeDecisionsDeletedWith(workspace, { campaign: parseTrimmedString(id) }),
    };
  });
}

// The two deletions do not refresh the page, which no longer exists afterwards.
export async function deleteCatalogueAction(id: string, withDecisions?: boolean): Promise<ServerActionResult<void>> {
  return handleServerRequest((workspace) =>
    deleteCatalogueWithRuns(workspace, parseTrimmedString(id), withDecisions === true),
  );
}

export async function deleteCampaignAction(id: string, withDecisions?: boolean): Promise<ServerActionResult<void>> {
  return handleServerRequest((workspace) =>
    deleteCampaignWithRuns(workspace, parseTrimmedString(id), withDecisions === true),
  );
}
