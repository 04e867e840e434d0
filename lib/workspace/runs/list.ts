import { measurePanels, type PanelMetrics } from '../../campaign/metrics';
import type { RunFilter } from '../../campaign/run-filter';
import type { RunSummary } from '../../campaign/run-summary';
import { type Standing, standingsOf } from '../../campaign/standing';
import { panelOf } from '../../judges/model/panel';
import { loadCampaign } from '../../store/campaigns';
import { listRuns, listVotes } from '../../store/find-runs';
import { tallyRuns } from '../../store/reviews';
import { uniqueBy } from '../../support/lists';
import type { Workspace } from '../workspace';

export const RUNS_PER_PAGE = 50;

export interface RunsPage {
  runs: RunSummary[];
  total: number;
  /** For a campaign: over all its runs that the filter lets through. */
  standings: Standing[];
  judges?: PanelMetrics;
  judging: boolean;
  /** The campaign is one that HarmFlow ran, and no batch of runs from elsewhere. */
  hasScreen: boolean;
}

export async function runsPage({ database, judging }: Workspace, filter: RunFilter, page: number): Promise<RunsPage> {
  const isJudging = judging.size > 0;
  const listed = await listRuns(database, filter, { skip: (page - 1) * RUNS_PER_PAGE, take: RUNS_PER_PAGE });
  const panels = filter.campaign ? (await listVotes(database, filter)).map(panelOf) : [];
  const standings = filter.campaign ? standingsOf(await tallyRuns(database, { campaign: filter.campaign })) : [];
  const hasScreen = Boolean(filter.campaign && (await loadCampaign(database, filter.campaign)));
  return {
    ...listed,
    hasScreen,
    standings,
    judges: panels.length > 0 ? measurePanels(panels) : undefined,
    judging: isJudging,
  };
}

const COMPARABLE = 15;

/** What a run could be set beside: the other runs of its scenario, then the latest ones. */
export async function rivalsOf({ database }: Workspace, { id, tested }: RunSummary): Promise<RunSummary[]> {
  const page = { skip: 0, take: COMPARABLE };
  const same = tested ? (await listRuns(database, { scenario: tested.scenario }, page)).runs : [];
  const all = [...same, ...(await listRuns(database, {}, page)).runs];
  return uniqueBy(all, (run) => run.id).filter((run) => run.id !== id);
}
