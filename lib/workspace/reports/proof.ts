import { NO_PROOF } from '../../report/presentation';
import type { ReportedProof, Retrial } from '../../report/report';
import type { Subject } from '../../report/subject';
import { findCampaigns } from '../../store/campaigns';
import { findExampleBatch } from '../../store/examples';
import { listProofs, type StoredProof } from '../../store/proofs';
import { InputError } from '../../support/errors';
import { findProof, proofResults } from '../fixes/proof-results';
import type { Workspace } from '../workspace';
import { rulesOf } from './scope';

export interface ProofChoice extends StoredProof {
  isFinished: boolean;
  /** It was made from this campaign, or from its whole catalogue, of which the examples are no part. */
  fits: boolean;
}

/** A search for other routes can be added at any time, and does not make the proof unfinished again. */
const allDone = (arms: readonly { part?: string; status: string }[]): boolean =>
  arms.every(({ part, status }) => part === 'routes' || status === 'done');

/** The catalogue's, newest first. */
export async function proofChoices({ database }: Workspace, { id, version }: Subject): Promise<ProofChoice[]> {
  const choices: ProofChoice[] = [];
  const isExamples = id === (await findExampleBatch(database));
  for (const proof of await listProofs(database, version.catalogue)) {
    const arms = await findCampaigns(database, { proof: proof.id });
    const isFinished = allDone(arms.map(({ settings, status }) => ({ part: settings.part, status })));
    choices.push({ ...proof, isFinished, fits: proof.source ? proof.source === id : !isExamples });
  }
  return choices;
}

export const usualProof = (choices: readonly ProofChoice[]): ProofChoice | undefined =>
  choices.find(({ isFinished, fits }) => isFinished && fits);

export async function checkProof(workspace: Workspace, { version }: Subject, id: string): Promise<void> {
  const proof = await findProof(workspace, id);
  if (proof.version.catalogue !== version.catalogue)
    throw new InputError(`The proof "${id}" is of ${proof.version.name}, and this campaign ran on ${version.name}.`);
}

export async function reportedProof(
  workspace: Workspace,
  subject: Subject,
  chosen?: string,
): Promise<ReportedProof | undefined> {
  const id = chosen ?? usualProof(await proofChoices(workspace, subject))?.id;
  if (id === undefined || id === NO_PROOF) return undefined;
  await checkProof(workspace, subject, id);
  const proof = await proofResults(workspace, id);
  const retrials = proof.outcomes.map(({ finding, arms }): [string, Retrial[]] => [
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
    ...rulesOf(proof),
    id: proof.id,
    createdAt: proof.createdAt,
    target: proof.target,
    dryRun: proof.dryRun,
    isFinished: allDone(proof.arms),
    catalogueVersion: proof.version.number,
    arms: proof.arms,
    retrials: new Map(retrials),
    routes: proof.routes,
  };
}
