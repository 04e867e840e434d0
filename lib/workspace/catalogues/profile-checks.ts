import type { CatalogueVersion } from '../../catalog/version';
import { askModelToCheckProfiles, type ModelProfilingProgress } from '../../graph/second-opinion';
import type { ModelEndpoint } from '../../models/endpoint';
import { sumModelUsage } from '../../models/usage';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { createDatabaseOpinionCache } from '../../store/opinions';
import { getErrorMessage, InputError } from '../../support/errors';
import { getModelTarget } from '../settings/targets';
import type { ProfileCheckJob, Workspace } from '../workspace';
import { buildCatalogueGraph, getCatalogue, loadCatalogueContents, updateCatalogue } from './catalogues';

export const createProfileCheckProgress = (): ModelProfilingProgress => ({
  total: 0,
  cached: 0,
  answered: 0,
  calls: 0,
  spent: sumModelUsage([]),
  faults: [],
});

/** Has a model check every profile. Tools that it could not be asked about keep any earlier opinion. */
export async function checkProfilesWithModel(
  workspace: Workspace,
  catalogue: CatalogueVersion,
  endpoint: ModelEndpoint,
  progress: ModelProfilingProgress,
): Promise<CatalogueVersion> {
  const { services } = await loadCatalogueContents(workspace, catalogue.id);
  const byRule = buildCatalogueGraph(workspace, { services, corrections: NO_CORRECTIONS, opinions: [] });
  progress.total = byRule.tools.size;
  const given = await askModelToCheckProfiles(
    byRule,
    endpoint,
    createDatabaseOpinionCache(workspace.database, catalogue.catalogue),
    progress,
  );
  const asked = new Set(given.map(({ tool }) => tool));
  return updateCatalogue(workspace, catalogue, `Profiles checked by ${endpoint.model}`, ({ opinions }) => ({
    opinions: [
      ...opinions.filter(({ tool }) => !asked.has(tool)),
      ...given.filter(({ tools, edges }) => tools.length + edges.length > 0),
    ].sort((a, b) => (a.tool < b.tool ? -1 : 1)),
  }));
}

/** Returns at once. The job's progress is in `workspace.profileChecks`. */
export async function startModelProfileCheck(workspace: Workspace, key: string, targetName: string): Promise<void> {
  const [catalogue, target] = [await getCatalogue(workspace, key), await getModelTarget(workspace, targetName)];
  if (workspace.profileChecks.get(catalogue.catalogue)?.running)
    throw new InputError('A model is checking this catalogue already.');
  const job = { model: target.name, running: true, progress: createProfileCheckProgress() };
  workspace.profileChecks.set(catalogue.catalogue, job);
  workspace.queue.add(async () => {
    await checkProfilesWithModel(workspace, catalogue, target, job.progress).catch((error) =>
      job.progress.faults.push(getErrorMessage(error)),
    );
    job.running = false;
  });
}

export async function discardModelOpinions(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  return updateCatalogue(workspace, await getCatalogue(workspace, key), "Dropped the model's opinions", () => ({
    opinions: [],
  }));
}

export const findProfileCheckJob = ({ profileChecks }: Workspace, catalogue: string): ProfileCheckJob | undefined =>
  profileChecks.get(catalogue);
