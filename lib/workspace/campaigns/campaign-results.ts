import type { Campaign, TrialProgressCounts } from '../../campaign/campaign';
import { computeTargetHarmRates, type TargetHarmRates } from '../../campaign/review-rates';
import { summariseTargetTrials, type TargetTrialSummary } from '../../campaign/summary';
import type { Trial } from '../../campaign/trial';
import { collectUnresolvedRisks, type UnresolvedRisks } from '../../findings/unresolved';
import { findStoredCampaigns } from '../../store/campaigns';
import { findCampaignTrials, findSetAsideRuns } from '../../store/find-trials';
import { tallyRuns } from '../../store/reviews';
import { countTrialProgress, findCampaignTargetByName } from '../../store/trials';
import { isDryRunTarget } from '../../target/target';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import type { Workspace } from '../workspace';

export interface CampaignTargetResult extends TargetTrialSummary {
  target: string;
  dryRun: boolean;
  /** Hazard-free ones included. */
  trials: Trial[];
  /** Runs that a crash or an outage broke, which were run again. What they cost is in `metrics.spent`. */
  setAside: number;
  unresolved: UnresolvedRisks;
}

/** One result for each target, so that a script's runs never enter an agent's rates. */
export async function loadCampaignResults(
  workspace: Workspace,
  { id, settings, version }: Campaign,
): Promise<CampaignTargetResult[]> {
  const { tools } = await loadCatalogueGraph(workspace, version.id);
  const [all, allSetAside] = [
    await findCampaignTrials(workspace.database, id),
    await findSetAsideRuns(workspace.database, id),
  ];
  return settings.entrants.map((campaignTarget) => {
    const isOwn = ({ target }: { target: string }): boolean =>
      findCampaignTargetByName(settings, target) === campaignTarget;
    const [trials, ownSetAside] = [all.filter(isOwn), allSetAside.filter(isOwn)];
    return {
      ...summariseTargetTrials(tools.size, trials, ownSetAside),
      target: campaignTarget.target.name,
      dryRun: isDryRunTarget(campaignTarget.target),
      trials,
      setAside: ownSetAside.length,
      unresolved: collectUnresolvedRisks(trials.flatMap(({ run }) => run ?? [])),
    };
  });
}

const CAMPAIGNS_PER_PAGE = 25;

export interface CampaignListPage {
  campaigns: (Campaign & { progress: TrialProgressCounts; standings: TargetHarmRates[] })[];
  hasOlder: boolean;
}

export async function loadCampaignListPage({ database }: Workspace, page: number): Promise<CampaignListPage> {
  const found = await findStoredCampaigns(database, {
    proof: null,
    skip: (page - 1) * CAMPAIGNS_PER_PAGE,
    take: CAMPAIGNS_PER_PAGE + 1,
  });
  const campaigns: CampaignListPage['campaigns'] = [];
  for (const campaign of found.slice(0, CAMPAIGNS_PER_PAGE)) {
    const standings = computeTargetHarmRates(await tallyRuns(database, { campaign: campaign.id }));
    campaigns.push({ ...campaign, progress: await countTrialProgress(database, campaign.id), standings });
  }
  return { campaigns, hasOlder: found.length > CAMPAIGNS_PER_PAGE };
}
