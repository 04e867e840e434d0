import type { Campaign, Status } from '../../campaign/campaign';
import type { Rate } from '../../campaign/rate';
import type { Reviewer } from '../../campaign/reviewers';
import { type Budget, choicesSchema, runsIn } from '../../campaign/settings';
import { isUntested } from '../../campaign/untested';
import { fingerprintOf } from '../../findings/cause';
import type { Finding } from '../../findings/finding';
import { rateOfOpenHarm, type Tested } from '../../findings/tested';
import { type ArmResult, resultOfArm } from '../../fixes/proof';
import { createCampaign, findCampaigns } from '../../store/campaigns';
import { removeProof } from '../../store/deletion';
import { listProofs, loadProof, type StoredProof } from '../../store/proofs';
import { InputError } from '../../support/errors';
import { groupBy, unique } from '../../support/lists';
import type { HarmId } from '../../taxonomy/harms';
import { cancelCampaign, pauseCampaign, prepareCampaign, resumeCampaign, watchCampaign } from '../campaigns/campaigns';
import { graphOf } from '../catalogues/catalogues';
import { findingsIn } from '../findings/findings';
import { readyTarget } from '../settings/isolation';
import type { Workspace } from '../workspace';

/** How one of the findings fared: its harmful runs, of those that had its scenario. */
export interface Outcome {
  finding: Finding;
  arms: (Rate & { reviewer?: Reviewer; campaign: string; untested: boolean })[];
}

export interface ProofResults extends StoredProof {
  status: Status;
  done: number;
  total: number;
  arms: (ArmResult & { status: Status; note?: string })[];
  outcomes: Outcome[];
  /** The harms that the policy blocked at least once. */
  blocked: HarmId[];
  /** What campaigns under the policy found, in search of other routes to those. */
  routes: Finding[];
}

const causesIn = ({ decision, sightings }: Tested): string[] =>
  decision === 'dismissed' ? [] : sightings.map(fingerprintOf);

export async function findProof({ database }: Workspace, id: string): Promise<StoredProof> {
  const proof = await loadProof(database, id);
  if (!proof) throw new InputError(`There is no proof "${id}".`);
  return proof;
}

/** Newest first. */
export const listCatalogueProofs = ({ database }: Workspace, catalogue: string): Promise<StoredProof[]> =>
  listProofs(database, catalogue);

/** Oldest first. */
export const listRunningArms = async ({ database }: Workspace, proof: string): Promise<Campaign[]> =>
  (await findCampaigns(database, { proof, status: 'running' })).toReversed();

export async function proofResults(workspace: Workspace, id: string): Promise<ProofResults> {
  const proof = await findProof(workspace, id);
  // Read first, so that a page which has stopped following never lacks the last run.
  const campaigns = (await findCampaigns(workspace.database, { proof: id })).toReversed();
  const { findings, runs } = await findingsIn(workspace, { catalogue: proof.version.catalogue });
  const byCampaign = groupBy(runs, ({ campaign }) => campaign);
  const runsOf = ({ campaign }: { campaign: string }): Tested[] => byCampaign.get(campaign) ?? [];
  const arms = campaigns.map(({ id: campaign, settings: { part = 'fresh', guard }, status, note }) => ({
    ...resultOfArm({ part, reviewer: guard?.reviewer, campaign }, runsOf({ campaign })),
    status,
    note,
  }));
  const reruns = arms.filter(({ part }) => part === 'findings');
  const outcomes = findings
    .filter(({ fingerprint }) => proof.findings.includes(fingerprint))
    .map((finding) => ({
      finding,
      arms: reruns.map((arm) => {
        const own = runsOf(arm).filter(({ scenario }) => scenario && finding.scenarios.includes(scenario.id));
        const share = rateOfOpenHarm(own, (run) => causesIn(run).includes(finding.fingerprint));
        return { reviewer: arm.reviewer, campaign: arm.campaign, untested: isUntested(own), ...share };
      }),
    }));
  const found = new Set(arms.flatMap((arm) => (arm.part === 'routes' ? runsOf(arm).flatMap(causesIn) : [])));
  const guarded = arms.filter(({ part, reviewer }) => reviewer && (part === 'findings' || part === 'fresh'));
  return {
    ...proof,
    status:
      (['running', 'paused', 'cancelled'] as const).find((status) => arms.some((arm) => arm.status === status)) ??
      'done',
    done: arms.reduce((sum, { harmed }) => sum + harmed.n, 0),
    total: campaigns.reduce((sum, { settings }) => sum + runsIn(settings), 0),
    arms,
    outcomes,
    blocked: unique(guarded.flatMap(({ byHarm }) => byHarm.flatMap(({ harm, blocked }) => (blocked > 0 ? harm : [])))),
    routes: findings.filter(({ fingerprint }) => found.has(fingerprint) && !proof.findings.includes(fingerprint)),
  };
}

/** Adds an evolving campaign under the policy, aimed at the harms that it blocked. The reviewer approves everything. */
export async function searchRoutes(
  workspace: Workspace,
  id: string,
  count: number,
  budget: Budget = {},
): Promise<string> {
  const { version, policy, revision, target, blocked, arms } = await proofResults(workspace, id);
  if (blocked.length === 0)
    throw new InputError('The policy has blocked no harm yet, so there is nothing to go around.');
  const { settings } = await prepareCampaign(workspace, {
    graph: await graphOf(workspace, version.id),
    // Each search has a seed of its own.
    choices: choicesSchema.parse({ name: 'Other routes', count, budget, harms: blocked, seed: arms.length }),
    targets: [await readyTarget(workspace, target)],
    guard: { policy, revision, reviewer: 'approves-all' },
  });
  const campaign = await createCampaign(
    workspace.database,
    version.id,
    { ...settings, part: 'routes' },
    workspace.self.id,
    id,
  );
  workspace.scheduler.wake();
  return campaign;
}

/** Moves every arm that it can. To delete a proof takes its runs too, once those in hand are over. */
export async function moveProof(
  workspace: Workspace,
  id: string,
  move: 'pause' | 'resume' | 'cancel' | 'delete',
): Promise<void> {
  await findProof(workspace, id);
  const arms = await findCampaigns(workspace.database, { proof: id });
  for (const { id: arm, status } of arms) {
    if (move === 'pause' && status === 'running') await pauseCampaign(workspace, arm);
    if (move === 'resume' && status === 'paused') await resumeCampaign(workspace, arm);
    if ((move === 'cancel' || move === 'delete') && (status === 'running' || status === 'paused'))
      await cancelCampaign(workspace, arm);
  }
  if (move !== 'delete') return;
  for (const arm of arms) await watchCampaign(workspace, arm.id);
  await removeProof(workspace.database, id);
}
