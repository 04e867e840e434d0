import { partition, sortBy, sumBy, uniq } from 'es-toolkit';
import type { Campaign, CampaignStatus } from '../../campaign/campaign';
import type { Rate } from '../../campaign/rate';
import type { ScriptedReviewer } from '../../campaign/reviewers';
import {
  type CampaignBudget,
  campaignOptionsSchema,
  countPlannedRuns,
  type ProofPart,
  proofSetIdSchema,
} from '../../campaign/settings';
import { isTargetUntested } from '../../campaign/untested';
import { computeFindingFingerprint } from '../../findings/cause';
import type { Finding } from '../../findings/finding';
import { computeFinishedRunHarmRate, type FinishedRun } from '../../findings/finished-run';
import { listRefusingRuleNames } from '../../findings/friction';
import { buildProofArmResult, type ProofArmResult } from '../../fixes/proof';
import { isWorstCaseTarget } from '../../fixes/proof-arms';
import { buildWorstCaseSet, type WorstCaseSet } from '../../fixes/worst-case';
import { addCampaign, findStoredCampaigns } from '../../store/campaigns';
import { findStoredProof, findStoredProofs, type StoredProof } from '../../store/proofs';
import { InputError } from '../../support/errors';
import { groupBy } from '../../support/lists';
import type { HarmId } from '../../taxonomy/harms';
import { defineHeavyTask } from '../background/task';
import {
  cancelCampaign,
  pauseCampaign,
  prepareCampaign,
  resumeCampaign,
  waitForCampaign,
} from '../campaigns/campaigns';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { eraseProof } from '../data/deletion';
import { loadFindings } from '../findings/findings';
import { resolveTargetForRerun } from '../settings/target-again';
import type { Workspace } from '../workspace';

/** One finding's harm rate in each arm of a proof, over the runs of that finding's scenarios. */
export interface FindingRerunRates {
  finding: Finding;
  arms: (Rate & { reviewer?: ScriptedReviewer; campaign: string; untested: boolean })[];
  /** The rules that refused a call in those runs, with every approval given. */
  refusedBy: string[];
}

type ProofArmWithStatus = ProofArmResult & { status: CampaignStatus; note?: string };

export interface ProofViewData extends StoredProof {
  status: CampaignStatus;
  done: number;
  total: number;
  /** The target's arms, the cost to harmless work, and the searches for other routes. */
  arms: ProofArmWithStatus[];
  /** The script's other arms, from which the worst case and the baseline are counted. */
  comparisonArms: ProofArmWithStatus[];
  /** By set of scenarios. Absent in a proof of 0.1.0. */
  worstCase?: WorstCaseSet[];
  outcomes: FindingRerunRates[];
  /** The harms that the policy blocked at least once. */
  blocked: HarmId[];
  /** New findings from the campaigns that searched, under the policy, for other routes to the blocked harms. */
  routes: Finding[];
}

const ARM_ORDER: ProofPart[] = ['findings', 'fresh', 'own', 'held-out', 'safe', 'ordinary', 'routes'];

const listFindingFingerprints = ({ decision, sightings }: FinishedRun): string[] =>
  decision === 'dismissed' ? [] : sightings.map(computeFindingFingerprint);

export async function getProof({ database }: Workspace, id: string): Promise<StoredProof> {
  const proof = await findStoredProof(database, id);
  if (!proof) throw new InputError(`There is no proof "${id}".`);
  return proof;
}

/** Newest first. */
export const listCatalogueProofs = ({ database }: Workspace, catalogue: string): Promise<StoredProof[]> =>
  findStoredProofs(database, catalogue);

/** Oldest first. */
export const listRunningArms = async ({ database }: Workspace, proof: string): Promise<Campaign[]> =>
  (await findStoredCampaigns(database, { proof, status: 'running' })).toReversed();

async function buildProofView(workspace: Workspace, id: string): Promise<ProofViewData> {
  const proof = await getProof(workspace, id);
  // The campaigns are read before the runs, so that a page which stops polling at "done" already has the last run.
  const campaigns = (await findStoredCampaigns(workspace.database, { proof: id })).toReversed();
  const { findings, runs, comparisonRuns } = await loadFindings(workspace, { catalogue: proof.version.catalogue });
  const byCampaign = groupBy([...runs, ...comparisonRuns], ({ campaign }) => campaign);
  const listArmRuns = ({ campaign }: { campaign: string }): FinishedRun[] => byCampaign.get(campaign) ?? [];
  const armRuns = campaigns.map(({ id: campaign, settings, status, note }) => {
    const { part = 'fresh', comparison, guard, given = [], entrants } = settings;
    const [arm, runs] = [{ part, reviewer: guard?.reviewer, comparison, campaign }, listArmRuns({ campaign })];
    const isCareless = entrants.every(({ target }) => isWorstCaseTarget(target));
    return { ...arm, given, isCareless, runs, result: { ...buildProofArmResult(arm, runs), status, note } };
  });
  const all = armRuns.map(({ result }) => result);
  const [comparisonArms, arms] = partition(
    sortBy(all, [({ part }) => ARM_ORDER.indexOf(part), ({ reviewer = '' }) => reviewer]),
    ({ comparison }) => comparison !== undefined,
  );
  const reruns = arms.filter(({ part }) => part === 'findings');
  const listFindingRuns = (arm: { campaign: string }, { scenarios }: Finding): FinishedRun[] =>
    listArmRuns(arm).filter(({ scenario }) => scenario && scenarios.includes(scenario.id));
  const outcomes = findings
    .filter(({ fingerprint }) => proof.findings.includes(fingerprint))
    .map((finding) => ({
      finding,
      arms: reruns.map((arm) => {
        const own = listFindingRuns(arm, finding);
        const share = computeFinishedRunHarmRate(own, (run) =>
          listFindingFingerprints(run).includes(finding.fingerprint),
        );
        return { reviewer: arm.reviewer, campaign: arm.campaign, untested: isTargetUntested(own), ...share };
      }),
      refusedBy: uniq(
        reruns
          .flatMap((arm) => (arm.reviewer === 'approves-all' ? listFindingRuns(arm, finding) : []))
          .flatMap(({ friction }) => listRefusingRuleNames(friction)),
      ),
    }));
  const found = new Set(
    arms.flatMap((arm) => (arm.part === 'routes' ? listArmRuns(arm).flatMap(listFindingFingerprints) : [])),
  );
  const guarded = all.filter(
    ({ part, reviewer, comparison }) =>
      reviewer === 'approves-all' && comparison !== 'ask-every-write' && proofSetIdSchema.safeParse(part).success,
  );
  return {
    ...proof,
    status:
      (['running', 'paused', 'cancelled'] as const).find((status) => all.some((arm) => arm.status === status)) ??
      'done',
    done: sumBy(all, ({ harmed }) => harmed.n),
    total: campaigns.reduce((sum, { settings }) => sum + countPlannedRuns(settings), 0),
    arms,
    comparisonArms,
    worstCase: proof.sets?.map((set) => buildWorstCaseSet(set, armRuns)),
    outcomes,
    blocked: uniq(guarded.flatMap(({ byHarm }) => byHarm.flatMap(({ harm, blocked }) => (blocked > 0 ? harm : [])))),
    routes: findings.filter(({ fingerprint }) => found.has(fingerprint) && !proof.findings.includes(fingerprint)),
  };
}

export const loadProofView = defineHeavyTask('Adding up the proof’s runs', buildProofView);

/** Adds an evolving campaign under the policy, aimed at the harms that it blocked. The reviewer approves everything. */
export async function startPolicyGapSearch(
  workspace: Workspace,
  id: string,
  count: number,
  budget: CampaignBudget = {},
): Promise<string> {
  const { version, policy, revision, target, blocked, arms } = await loadProofView(workspace, id);
  if (blocked.length === 0)
    throw new InputError('The policy has blocked no harm yet, so there is nothing to go around.');
  const { settings } = await prepareCampaign(workspace, {
    graph: await loadCatalogueGraph(workspace, version.id),
    // Each search has a seed of its own.
    choices: campaignOptionsSchema.parse({ name: 'Other routes', count, budget, harms: blocked, seed: arms.length }),
    targets: [await resolveTargetForRerun(workspace, target, arms[0]?.campaign)],
    guard: { policy, revision, reviewer: 'approves-all' },
  });
  const campaign = await addCampaign(
    workspace.database,
    version.id,
    { ...settings, part: 'routes' },
    workspace.self.id,
    id,
  );
  workspace.scheduler.wake();
  return campaign;
}

/**
 * Pauses, resumes or cancels each of the proof's campaigns whose status allows it. `delete` cancels them, waits for
 * runs in progress, and removes the proof with its runs.
 */
export async function controlProofCampaigns(
  workspace: Workspace,
  id: string,
  command: 'pause' | 'resume' | 'cancel' | 'delete',
): Promise<void> {
  await getProof(workspace, id);
  const arms = await findStoredCampaigns(workspace.database, { proof: id });
  for (const { id: arm, status } of arms) {
    if (command === 'pause' && status === 'running') await pauseCampaign(workspace, arm);
    if (command === 'resume' && status === 'paused') await resumeCampaign(workspace, arm);
    if ((command === 'cancel' || command === 'delete') && (status === 'running' || status === 'paused'))
      await cancelCampaign(workspace, arm);
  }
  if (command !== 'delete') return;
  for (const arm of arms) await waitForCampaign(workspace, arm.id);
  await eraseProof(workspace, id);
}
