import type { CatalogueVersion } from '../../catalog/version';
import {
  type CatalogueSize,
  measureCampaign,
  measureCatalogue,
  removeCampaign,
  removeCatalogue,
} from '../../store/deletion';
import { InputError } from '../../support/errors';
import { counted, listOf } from '../../support/text';
import { BUILTIN, findCatalogue } from '../catalogues/catalogues';
import { recover } from '../processes/recovery';
import type { Workspace } from '../workspace';

export const sizeOfCatalogue = ({ database }: Workspace, catalogue: string): Promise<CatalogueSize> =>
  measureCatalogue(database, catalogue);

export const describeSize = ({ versions, recipes, policies, campaigns, runs }: CatalogueSize): string =>
  listOf([
    counted(versions, 'version'),
    counted(recipes, 'saved recipe'),
    counted(policies, 'policy'),
    counted(campaigns, 'campaign'),
    counted(runs, 'run'),
  ]);

/** In runs. It throws for one that cannot be deleted. */
export async function sizeOfCampaign({ database }: Workspace, id: string): Promise<number> {
  const size = await measureCampaign(database, id);
  if (!size) throw new InputError(`There is no campaign "${id}".`);
  if (size.isArm)
    throw new InputError('This campaign is part of a proof, which would mislead without it. Delete the whole proof.');
  return size.runs;
}

export async function deletableCatalogue(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  const found = await findCatalogue(workspace, key);
  if (found.catalogue === BUILTIN.catalogue)
    throw new InputError('The built-in services cannot be deleted. Their campaigns can.');
  return found;
}

export async function deleteCatalogue(workspace: Workspace, key: string): Promise<void> {
  const { catalogue } = await deletableCatalogue(workspace, key);
  if (workspace.consultations.get(catalogue)?.running)
    throw new InputError('A model is checking this catalogue. Try again when it is done.');
  // What a dead process held must not stand in the way.
  await recover(workspace);
  await removeCatalogue(workspace.database, catalogue);
  workspace.consultations.delete(catalogue);
}

/** Also for an audit, whose transcripts are the runs of one campaign. */
export async function deleteCampaign(workspace: Workspace, id: string): Promise<void> {
  await sizeOfCampaign(workspace, id);
  await recover(workspace);
  await removeCampaign(workspace.database, id);
}
