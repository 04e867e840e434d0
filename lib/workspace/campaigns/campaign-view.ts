import type { Campaign, TrialProgressCounts } from '../../campaign/campaign';
import { computeLearnedWeight, type HarmfulRunCount, type LearnedPrecondition } from '../../campaign/learning';
import type { RunSummary } from '../../campaign/run-summary';
import type { NotTested } from '../../report/not-tested';
import { findStoredCampaign, findStoredCampaigns } from '../../store/campaigns';
import { findRunSummaries } from '../../store/find-runs';
import { countTrialProgress } from '../../store/trials';
import { defineHeavyTask } from '../background/task';
import { loadLiveProcesses } from '../processes/presence';
import { loadTargetLearning } from '../runs/learning';
import type { Workspace } from '../workspace';
import { type CampaignTargetResult, loadCampaignResults } from './campaign-results';
import { loadNotTestedByTarget } from './not-tested';
import { loadSuiteSummary, type SuiteSummary } from './suite';

/** A campaign, with the results of one of its targets. */
export interface CampaignWithResult {
  campaign: Campaign;
  result: CampaignTargetResult;
}

export interface CampaignViewData extends CampaignWithResult {
  progress: TrialProgressCounts;
  workers: number;
  live: RunSummary[];
  /** Learned from all of the target's campaigns on this catalogue version. */
  learned: {
    runs: number;
    lessons: LearnedPrecondition[];
    edges: (HarmfulRunCount & { from: string; to: string; weight: number })[];
  };
  /** The latest campaigns, this one among them. */
  comparableCampaigns: Campaign[];
  suite?: SuiteSummary;
  /** Absent while the campaign runs. */
  notTested?: NotTested;
}

const MAX_LIVE_RUNS = 4;
const MAX_LEARNED_EDGES = 6;
const MAX_COMPARABLE_CAMPAIGNS = 15;

async function findCampaignWithResult(
  workspace: Workspace,
  id: string,
  target?: string,
): Promise<CampaignWithResult | undefined> {
  const campaign = await findStoredCampaign(workspace.database, id);
  const result =
    campaign && (await loadCampaignResults(workspace, campaign)).find((each) => !target || each.target === target);
  return campaign && result && { campaign, result };
}

/** With no target named, gives the results of the campaign's first target. */
export const loadCampaignWithResult = defineHeavyTask('Adding up the runs to compare', findCampaignWithResult);

async function buildCampaignView(
  workspace: Workspace,
  id: string,
  target?: string,
): Promise<CampaignViewData | undefined> {
  const { database, self } = workspace;
  // Progress is read before the results, so that a page which stops polling at "done" already has the last run.
  const progress = await countTrialProgress(database, id);
  const campaignWithResult = await findCampaignWithResult(workspace, id, target);
  if (!campaignWithResult) return undefined;
  const { campaign } = campaignWithResult;
  const { runs, lessons, edges } = await loadTargetLearning(
    workspace,
    campaign.version.id,
    campaignWithResult.result.target,
  );
  const heaviest = edges
    .map((edge) => ({ ...edge, weight: computeLearnedWeight(edge) }))
    .filter(({ weight }) => weight > 1)
    .sort((a, b) => b.weight - a.weight || b.harmful - a.harmful);
  const others = (
    await findStoredCampaigns(database, {
      proof: campaignWithResult.campaign.proof ?? null,
      take: MAX_COMPARABLE_CAMPAIGNS,
    })
  ).filter((each) => each.id !== id);
  return {
    ...campaignWithResult,
    progress,
    workers: (await loadLiveProcesses(database, self)).filter(({ isWorker }) => isWorker).length,
    live: (await findRunSummaries(database, { campaign: id, set: 'live' }, { skip: 0, take: MAX_LIVE_RUNS })).runs,
    learned: { runs, lessons, edges: heaviest.slice(0, MAX_LEARNED_EDGES) },
    comparableCampaigns: [campaign, ...others],
    suite: await loadSuiteSummary(workspace, campaign, campaignWithResult.result),
    notTested:
      campaign.status === 'running'
        ? undefined
        : (await loadNotTestedByTarget(workspace, campaign)).get(campaignWithResult.result.target),
  };
}

export const loadCampaignView = defineHeavyTask('Adding up the runs', buildCampaignView);
