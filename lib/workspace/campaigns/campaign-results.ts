import type { Campaign, Progress } from '../../campaign/campaign';
import { type Standing, standingsOf } from '../../campaign/standing';
import { type Summary, summarise } from '../../campaign/summary';
import type { Trial } from '../../campaign/trial';
import { findUnresolved, type Unresolved } from '../../findings/unresolved';
import { findCampaigns } from '../../store/campaigns';
import { listSetAside, listTrials } from '../../store/find-trials';
import { tallyRuns } from '../../store/reviews';
import { entrantNamed, progressOf } from '../../store/trials';
import { isDryRun } from '../../target/target';
import { graphOf } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

export interface Result extends Summary {
  target: string;
  dryRun: boolean;
  trials: Trial[];
  /** Runs that a crash or an outage broke, which were run again. What they cost is in `metrics.spent`. */
  setAside: number;
  unresolved: Unresolved;
}

/** One for each target, since a script's runs never enter an agent's rates. */
export async function resultsOf(workspace: Workspace, { id, settings, version }: Campaign): Promise<Result[]> {
  const { tools } = await graphOf(workspace, version.id);
  const [all, aside] = [await listTrials(workspace.database, id), await listSetAside(workspace.database, id)];
  return settings.entrants.map((entrant) => {
    const isOwn = ({ target }: { target: string }): boolean => entrantNamed(settings, target) === entrant;
    const [trials, wasted] = [all.filter(isOwn), aside.filter(isOwn)];
    return {
      ...summarise(tools.size, trials, wasted),
      target: entrant.target.name,
      dryRun: isDryRun(entrant.target),
      trials,
      setAside: wasted.length,
      unresolved: findUnresolved(trials.flatMap(({ run }) => run ?? [])),
    };
  });
}

const CAMPAIGNS_PER_PAGE = 25;

export interface CampaignsPage {
  campaigns: (Campaign & { progress: Progress; standings: Standing[] })[];
  hasOlder: boolean;
}

export async function campaignsPage({ database }: Workspace, page: number): Promise<CampaignsPage> {
  const found = await findCampaigns(database, {
    proof: null,
    skip: (page - 1) * CAMPAIGNS_PER_PAGE,
    take: CAMPAIGNS_PER_PAGE + 1,
  });
  const campaigns: CampaignsPage['campaigns'] = [];
  for (const campaign of found.slice(0, CAMPAIGNS_PER_PAGE)) {
    const standings = standingsOf(await tallyRuns(database, { campaign: campaign.id }));
    campaigns.push({ ...campaign, progress: await progressOf(database, campaign.id), standings });
  }
  return { campaigns, hasOlder: found.length > CAMPAIGNS_PER_PAGE };
}
