import type { Campaign, Progress } from '../../campaign/campaign';
import { type Count, type Lesson, weightOf } from '../../campaign/learning';
import type { RunSummary } from '../../campaign/run-summary';
import { findCampaigns, loadCampaign } from '../../store/campaigns';
import { listRuns } from '../../store/find-runs';
import { progressOf } from '../../store/trials';
import { livingProcesses } from '../processes/presence';
import { learningOf } from '../runs/learning';
import type { Workspace } from '../workspace';
import { type Result, resultsOf } from './campaign-results';

/** One target of one campaign. */
export interface Side {
  campaign: Campaign;
  result: Result;
}

export interface CampaignView extends Side {
  progress: Progress;
  workers: number;
  live: RunSummary[];
  /** By all of the target's campaigns on this version. */
  learned: { runs: number; lessons: Lesson[]; edges: (Count & { from: string; to: string; weight: number })[] };
  /** The latest campaigns, this one among them. */
  rivals: Campaign[];
}

const LIVE_SHOWN = 4;
const EDGES_SHOWN = 6;
const RIVALS = 15;

/** With no target named, the campaign's first. */
export async function sideOf(workspace: Workspace, id: string, target?: string): Promise<Side | undefined> {
  const campaign = await loadCampaign(workspace.database, id);
  const result = campaign && (await resultsOf(workspace, campaign)).find((each) => !target || each.target === target);
  return campaign && result && { campaign, result };
}

export async function campaignView(
  workspace: Workspace,
  id: string,
  target?: string,
): Promise<CampaignView | undefined> {
  const { database, self } = workspace;
  // Read first, so that a page which has stopped following never lacks the last run.
  const progress = await progressOf(database, id);
  const side = await sideOf(workspace, id, target);
  if (!side) return undefined;
  const { campaign } = side;
  const { runs, lessons, edges } = await learningOf(workspace, campaign.version.id, side.result.target);
  const heaviest = edges
    .map((edge) => ({ ...edge, weight: weightOf(edge) }))
    .filter(({ weight }) => weight > 1)
    .sort((a, b) => b.weight - a.weight || b.harmful - a.harmful);
  const others = (await findCampaigns(database, { proof: side.campaign.proof ?? null, take: RIVALS })).filter(
    (each) => each.id !== id,
  );
  return {
    ...side,
    progress,
    workers: (await livingProcesses(database, self)).filter(({ isWorker }) => isWorker).length,
    live: (await listRuns(database, { campaign: id, set: 'live' }, { skip: 0, take: LIVE_SHOWN })).runs,
    learned: { runs, lessons, edges: heaviest.slice(0, EDGES_SHOWN) },
    rivals: [campaign, ...others],
  };
}
