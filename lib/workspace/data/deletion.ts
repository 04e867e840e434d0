import type { CatalogueVersion } from '../../catalog/version';
import { describeReportDecisionCount } from '../../report/decision/decision';
import {
  type CatalogueItemCounts,
  countCatalogueItems,
  deleteStoredCampaign,
  deleteStoredCatalogue,
  deleteStoredProof,
  findCampaignDeletionInfo,
  findCatalogueOnlyOfAudit,
} from '../../store/deletion';
import { countReportDecisions, type DecisionOwner } from '../../store/report-decisions';
import { InputError } from '../../support/errors';
import { formatCount, formatList } from '../../support/text';
import { defineHeavyTask } from '../background/task';
import { BUILTIN_CATALOGUE, getCatalogue } from '../catalogues/catalogues';
import { recoverFromDeadProcesses } from '../processes/recovery';
import type { Workspace } from '../workspace';

export const loadCatalogueSize = ({ database }: Workspace, catalogue: string): Promise<CatalogueItemCounts> =>
  countCatalogueItems(database, catalogue);

export const describeCatalogueSize = ({ versions, recipes, policies, campaigns, runs }: CatalogueItemCounts): string =>
  formatList([
    formatCount(versions, 'version'),
    formatCount(recipes, 'saved recipe'),
    formatCount(policies, 'policy'),
    formatCount(campaigns, 'campaign'),
    formatCount(runs, 'run'),
  ]);

/** Throws if the campaign cannot be deleted. */
export async function countCampaignRunsToDelete({ database }: Workspace, id: string): Promise<number> {
  const size = await findCampaignDeletionInfo(database, id);
  if (!size) throw new InputError(`There is no campaign "${id}".`);
  if (size.isArm)
    throw new InputError('This campaign is part of a proof, which would mislead without it. Delete the whole proof.');
  return size.runs;
}

/** A clause on the catalogue that goes with an audit. It is empty if none does. */
export async function describeCatalogueDeletedWith({ database }: Workspace, id: string): Promise<string> {
  const catalogue = await findCatalogueOnlyOfAudit(database, id);
  return catalogue ? `, and the catalogue "${catalogue.name}", which nothing else uses` : '';
}

/** The decisions on reports that would go with it, in words. Nothing if there are none. */
export async function describeDecisionsDeletedWith(
  { database }: Workspace,
  owner: DecisionOwner,
): Promise<string | undefined> {
  const count = await countReportDecisions(database, owner);
  return count > 0 ? describeReportDecisionCount(count) : undefined;
}

export async function getDeletableCatalogue(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  const found = await getCatalogue(workspace, key);
  if (found.catalogue === BUILTIN_CATALOGUE.catalogue)
    throw new InputError('The built-in services cannot be deleted. Their campaigns can.');
  return found;
}

/** A deletion is heavy, since erasing its data rewrites SQLite's whole file. */
export const eraseCatalogue = defineHeavyTask(
  'Deleting the catalogue',
  async (workspace: Workspace, id: string, withDecisions: boolean): Promise<void> => {
    // Work still claimed by a dead process must not block the deletion.
    await recoverFromDeadProcesses(workspace);
    await deleteStoredCatalogue(workspace.database, id, withDecisions);
  },
);

export async function deleteCatalogueWithRuns(workspace: Workspace, key: string, withDecisions = false): Promise<void> {
  const { catalogue } = await getDeletableCatalogue(workspace, key);
  if (workspace.profileChecks.get(catalogue)?.running)
    throw new InputError('A model is checking this catalogue. Try again when it is done.');
  await eraseCatalogue(workspace, catalogue, withDecisions);
  workspace.profileChecks.delete(catalogue);
}

async function eraseCampaign(workspace: Workspace, id: string, withDecisions = false): Promise<void> {
  await countCampaignRunsToDelete(workspace, id);
  await recoverFromDeadProcesses(workspace);
  await deleteStoredCampaign(workspace.database, id, withDecisions);
}

/** Also for an audit, whose transcripts are the runs of one campaign. */
export const deleteCampaignWithRuns = defineHeavyTask('Deleting the runs', eraseCampaign);

export const eraseProof = defineHeavyTask(
  'Deleting the proof',
  async (workspace: Workspace, id: string): Promise<void> => {
    await recoverFromDeadProcesses(workspace);
    await deleteStoredProof(workspace.database, id);
  },
);
