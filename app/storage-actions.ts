'use server';

import { InputError } from '@/lib/support/errors';
import { recentFault } from '@/lib/support/storage-faults';
import { counted } from '@/lib/support/text';
import {
  deletableCatalogue,
  deleteCampaign,
  deleteCatalogue,
  describeSize,
  sizeOfCampaign,
  sizeOfCatalogue,
} from '@/lib/workspace/data/deletion';
import { type Answer, answer, text } from './answer';

export async function checkStorageAction(): Promise<Answer<void>> {
  return answer(async () => {
    const fault = recentFault();
    if (fault) throw new InputError(fault);
  });
}

/** Answers with what deleting it would take away. */
export async function weighCatalogueAction(id: string): Promise<Answer<string>> {
  return answer(async (workspace) => {
    const { catalogue, name } = await deletableCatalogue(workspace, text(id));
    return `"${name}", with ${describeSize(await sizeOfCatalogue(workspace, catalogue))}`;
  });
}

export async function weighCampaignAction(id: string): Promise<Answer<string>> {
  return answer(
    async (workspace) =>
      `${counted(await sizeOfCampaign(workspace, text(id)), 'run')}, with any reviews and all that was learned from them`,
  );
}

// Neither refreshes the page, which would be gone.
export async function deleteCatalogueAction(id: string): Promise<Answer<void>> {
  return answer((workspace) => deleteCatalogue(workspace, text(id)));
}

export async function deleteCampaignAction(id: string): Promise<Answer<void>> {
  return answer((workspace) => deleteCampaign(workspace, text(id)));
}
