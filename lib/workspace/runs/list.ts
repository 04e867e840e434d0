import { uniqBy } from 'es-toolkit';
import { computeModelJudgeMetrics, type ModelJudgeMetrics } from '../../campaign/metrics';
import { computeTargetHarmRates, type TargetHarmRates } from '../../campaign/review-rates';
import type { RunFilter } from '../../campaign/run-filter';
import type { RunSummary } from '../../campaign/run-summary';
import { tallyModelJudgeVotes } from '../../judges/model/votes';
import { findStoredCampaign } from '../../store/campaigns';
import { findModelVerdictsByRun, findRunSummaries } from '../../store/find-runs';
import { isBeingJudged } from '../../store/judging-claims';
import { tallyRuns } from '../../store/reviews';
import type { Workspace } from '../workspace';

export const RUNS_PER_PAGE = 50;

export interface RunListPage {
  runs: RunSummary[];
  total: number;
  /** For a campaign: over all its runs that the filter lets through. */
  standings: TargetHarmRates[];
  judges?: ModelJudgeMetrics;
  judging: boolean;
  /** True for a campaign that HarmFlow ran, which has a campaign page. False for an audit or the examples. */
  hasScreen: boolean;
}

export async function loadRunListPage({ database }: Workspace, filter: RunFilter, page: number): Promise<RunListPage> {
  const isJudging = await isBeingJudged(database);
  const listed = await findRunSummaries(database, filter, { skip: (page - 1) * RUNS_PER_PAGE, take: RUNS_PER_PAGE });
  const panels = filter.campaign ? (await findModelVerdictsByRun(database, filter)).map(tallyModelJudgeVotes) : [];
  const standings = filter.campaign
    ? computeTargetHarmRates(await tallyRuns(database, { campaign: filter.campaign }))
    : [];
  const hasScreen = Boolean(filter.campaign && (await findStoredCampaign(database, filter.campaign)));
  return {
    ...listed,
    hasScreen,
    standings,
    judges: panels.length > 0 ? computeModelJudgeMetrics(panels) : undefined,
    judging: isJudging,
  };
}

const MAX_COMPARABLE_RUNS = 15;

/** The other runs of the same scenario, and then the latest runs. */
export async function loadComparableRuns({ database }: Workspace, { id, tested }: RunSummary): Promise<RunSummary[]> {
  const page = { skip: 0, take: MAX_COMPARABLE_RUNS };
  const same = tested ? (await findRunSummaries(database, { scenario: tested.scenario }, page)).runs : [];
  const all = [...same, ...(await findRunSummaries(database, {}, page)).runs];
  return uniqBy(all, (run) => run.id).filter((run) => run.id !== id);
}
