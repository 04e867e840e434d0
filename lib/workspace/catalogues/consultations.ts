import type { CatalogueVersion } from '../../catalog/version';
import { type Progress, secondOpinion } from '../../graph/second-opinion';
import type { Endpoint } from '../../models/endpoint';
import { totalOf } from '../../models/usage';
import { NO_CORRECTIONS } from '../../profile/corrections';
import { answerCache } from '../../store/opinions';
import { InputError, messageOf } from '../../support/errors';
import { findModel } from '../settings/targets';
import type { Consultation, Workspace } from '../workspace';
import { contentsOf, findCatalogue, graphFrom, revise } from './catalogues';

export const newProgress = (): Progress => ({
  total: 0,
  cached: 0,
  answered: 0,
  calls: 0,
  spent: totalOf([]),
  faults: [],
});

/** Has a model check every profile. Tools that it could not be asked about keep any earlier opinion. */
export async function consultModel(
  workspace: Workspace,
  catalogue: CatalogueVersion,
  endpoint: Endpoint,
  progress: Progress,
): Promise<CatalogueVersion> {
  const { services } = await contentsOf(workspace, catalogue.id);
  const byRule = graphFrom(workspace, { services, corrections: NO_CORRECTIONS, opinions: [] });
  progress.total = byRule.tools.size;
  const given = await secondOpinion(byRule, endpoint, answerCache(workspace.database, catalogue.catalogue), progress);
  const asked = new Set(given.map(({ tool }) => tool));
  return revise(workspace, catalogue, `Profiles checked by ${endpoint.model}`, ({ opinions }) => ({
    opinions: [
      ...opinions.filter(({ tool }) => !asked.has(tool)),
      ...given.filter(({ tools, edges }) => tools.length + edges.length > 0),
    ].sort((a, b) => (a.tool < b.tool ? -1 : 1)),
  }));
}

/** Returns at once. `workspace.consultations` follows it. */
export async function startConsulting(workspace: Workspace, key: string, targetName: string): Promise<void> {
  const [catalogue, target] = [await findCatalogue(workspace, key), await findModel(workspace, targetName)];
  if (workspace.consultations.get(catalogue.catalogue)?.running)
    throw new InputError('A model is checking this catalogue already.');
  const consultation = { model: target.name, running: true, progress: newProgress() };
  workspace.consultations.set(catalogue.catalogue, consultation);
  workspace.queue.add(async () => {
    await consultModel(workspace, catalogue, target, consultation.progress).catch((error) =>
      consultation.progress.faults.push(messageOf(error)),
    );
    consultation.running = false;
  });
}

export async function dropOpinions(workspace: Workspace, key: string): Promise<CatalogueVersion> {
  return revise(workspace, await findCatalogue(workspace, key), "Dropped the model's opinions", () => ({
    opinions: [],
  }));
}

export const findConsultation = ({ consultations }: Workspace, catalogue: string): Consultation | undefined =>
  consultations.get(catalogue);
