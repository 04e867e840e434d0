import type { Campaign } from '../../campaign/campaign';
import { rankRisks } from '../../graph/risks/risks';
import { findNotTested, type NotTested, type NotTestedInput } from '../../report/not-tested';
import { findWaitingSinks } from '../../store/find-trials';
import { findRejectedTools } from '../../store/rejected-tools';
import { findCampaignTargetByName } from '../../store/trials';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { loadFindings } from '../findings/findings';
import type { Workspace } from '../workspace';

/** What explains the tools that a campaign has no run for. */
export const loadCampaignPlanGaps = async (
  { database }: Workspace,
  campaign: Campaign,
): Promise<Pick<NotTestedInput, 'campaign' | 'rejected' | 'waiting'>> => ({
  campaign,
  rejected: await findRejectedTools(database, campaign.id),
  waiting: await findWaitingSinks(database, campaign.id),
});

/** By target name. The top risks are ranked as in the campaign's report. */
export async function loadNotTestedByTarget(workspace: Workspace, campaign: Campaign): Promise<Map<string, NotTested>> {
  const { id, version, settings } = campaign;
  const graph = await loadCatalogueGraph(workspace, version.id);
  const { findings, runs } = await loadFindings(workspace, { catalogue: version.catalogue });
  const risks = rankRisks(graph, { shown: findings.filter(({ status }) => status !== 'fixed') });
  const gaps = await loadCampaignPlanGaps(workspace, campaign);
  return new Map(
    settings.entrants.map((entrant) => {
      const own = runs.filter(
        (run) => run.campaign === id && findCampaignTargetByName(settings, run.target) === entrant,
      );
      return [entrant.target.name, findNotTested({ graph, risks, runs: own, ...gaps })];
    }),
  );
}
