import { NO_PROOF_ID } from '../../report/presentation';
import type { FindingRerunCounts, ReportedProof } from '../../report/report';
import type { ReportSource } from '../../report/subject';
import { findStoredCampaigns } from '../../store/campaigns';
import { findExampleBatchIds } from '../../store/examples';
import { findStoredProofs, type StoredProof } from '../../store/proofs';
import { InputError } from '../../support/errors';
import { getProof, loadProofView } from '../fixes/proof-results';
import type { Workspace } from '../workspace';
import { summarisePolicyForReport } from './scope';

export interface ReportProofOption extends StoredProof {
  isFinished: boolean;
  /**
   * True if the proof was made from this campaign, or from its whole catalogue. The examples do not count as part of
   * the catalogue.
   */
  fits: boolean;
}

/** A search for other routes can be added at any time, and does not make the proof unfinished again. */
const areArmsDone = (arms: readonly { part?: string; status: string }[]): boolean =>
  arms.every(({ part, status }) => part === 'routes' || status === 'done');

/** The catalogue's proofs, newest first. */
export async function loadReportProofOptions(
  { database }: Workspace,
  { id, version }: ReportSource,
): Promise<ReportProofOption[]> {
  const choices: ReportProofOption[] = [];
  const isExamples = (await findExampleBatchIds(database)).includes(id);
  for (const proof of await findStoredProofs(database, version.catalogue)) {
    const arms = await findStoredCampaigns(database, { proof: proof.id });
    const isFinished = areArmsDone(arms.map(({ settings, status }) => ({ part: settings.part, status })));
    choices.push({ ...proof, isFinished, fits: proof.source ? proof.source === id : !isExamples });
  }
  return choices;
}

export const findDefaultReportProof = (choices: readonly ReportProofOption[]): ReportProofOption | undefined =>
  choices.find(({ isFinished, fits }) => isFinished && fits);

export async function assertProofMatchesCatalogue(
  workspace: Workspace,
  { version }: ReportSource,
  id: string,
): Promise<void> {
  const proof = await getProof(workspace, id);
  if (proof.version.catalogue !== version.catalogue)
    throw new InputError(`The proof "${id}" is of ${proof.version.name}, and this campaign ran on ${version.name}.`);
}

export async function loadProofForReport(
  workspace: Workspace,
  subject: ReportSource,
  chosen?: string,
): Promise<ReportedProof | undefined> {
  const id = chosen ?? findDefaultReportProof(await loadReportProofOptions(workspace, subject))?.id;
  if (id === undefined || id === NO_PROOF_ID) return undefined;
  await assertProofMatchesCatalogue(workspace, subject, id);
  const proof = await loadProofView(workspace, id);
  const retrials = proof.outcomes.map(({ finding, arms }): [string, FindingRerunCounts[]] => [
    finding.fingerprint,
    arms.map(({ reviewer, count, n, inconclusive = 0, unassessed, untested }) => ({
      reviewer,
      count,
      // A run that broke or could not write did no harm, and must not count as one that the policy stopped.
      n: untested ? count : n - inconclusive,
      unassessed,
    })),
  ]);
  return {
    ...summarisePolicyForReport(proof),
    id: proof.id,
    createdAt: proof.createdAt,
    target: proof.target,
    dryRun: proof.dryRun,
    isFinished: areArmsDone([...proof.arms, ...proof.comparisonArms]),
    catalogueVersion: proof.version.number,
    arms: proof.arms,
    worstCase: proof.worstCase,
    heldOut: proof.heldOut,
    untried: proof.untried,
    retrials: Object.fromEntries(retrials),
    refusedBy: Object.fromEntries(proof.outcomes.map(({ finding, refusedBy }) => [finding.fingerprint, refusedBy])),
    routes: proof.routes,
  };
}
