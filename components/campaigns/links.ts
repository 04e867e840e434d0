import type { Campaign } from '@/lib/campaign/campaign';
import type { RunFilter } from '@/lib/campaign/run-filter';
import { listOf } from '@/lib/support/text';
import type { Side } from '@/lib/workspace/campaigns/campaign-view';
import { hrefOf } from '../ui/href';

export const runsHref = ({ campaign, result }: Side, filter: RunFilter = {}): string =>
  hrefOf('/runs', { catalogue: campaign.version.catalogue, campaign: campaign.id, target: result.target, ...filter });

export const campaignHref = (id: string, query: { target?: string; scenario?: number; page?: number } = {}): string =>
  hrefOf(`/campaigns/${id}`, query);

export const nameOf = ({ settings, version }: Campaign): string =>
  settings.name || `${listOf(settings.entrants.map(({ target }) => target.name))} on ${version.name}`;
