import type { Campaign } from '@/lib/campaign/campaign';
import type { RunFilter } from '@/lib/campaign/run-filter';
import { formatList } from '@/lib/support/text';
import type { CampaignWithResult } from '@/lib/workspace/campaigns/campaign-view';
import { buildHref } from '../ui/href';

export const buildCampaignRunsHref = ({ campaign, result }: CampaignWithResult, filter: RunFilter = {}): string =>
  buildHref('/runs', {
    catalogue: campaign.version.catalogue,
    campaign: campaign.id,
    target: result.target,
    hazard: result.needlessStops && !filter.origin ? 'present' : undefined,
    ...filter,
  });

export const buildCampaignHref = (
  id: string,
  query: { target?: string; scenario?: number; page?: number } = {},
): string => buildHref(`/campaigns/${id}`, query);

export const getCampaignDisplayName = ({ settings, version }: Campaign): string =>
  settings.name || `${formatList(settings.entrants.map(({ target }) => target.name))} on ${version.name}`;
