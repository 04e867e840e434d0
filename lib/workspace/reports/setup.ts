import type { CampaignSettings } from '../../campaign/settings';
import { digestPolicy, digestTarget, type ReportSetup } from '../../report/changes/setup';
import type { ReportSource } from '../../report/subject';
import { findStoredProof } from '../../store/proofs';
import type { Workspace } from '../workspace';

export const digestCampaignSetup = ({ entrants, guard, change }: CampaignSettings): ReportSetup => ({
  targets: entrants.map(({ target }) => digestTarget(target)),
  policies: guard ? [digestPolicy('in-force', guard)] : [],
  statedChange: change || undefined,
});

/** The targets and policies of a report that shows that proof. An audit has no targets. */
export async function loadReportSetup(
  { database }: Workspace,
  { campaign }: ReportSource,
  proofId: string | undefined,
): Promise<ReportSetup> {
  const setup = campaign ? digestCampaignSetup(campaign.settings) : { targets: [], policies: [] };
  const proof = proofId ? await findStoredProof(database, proofId) : undefined;
  if (!proof) return setup;
  const proposed = digestPolicy('proposed', { policy: proof.policy, revision: proof.revision });
  return { ...setup, policies: [...setup.policies, proposed] };
}
