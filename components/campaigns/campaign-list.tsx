import { Plus } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCountOfTotal, formatRate, formatRateCounts } from '@/lib/campaign/figures';
import { countPlannedRuns } from '@/lib/campaign/settings';
import type { CampaignListPage } from '@/lib/workspace/campaigns/campaign-results';
import { PageAutoRefresh } from '../ui/auto-refresh';
import { DryRunBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { buildHref } from '../ui/href';
import { PaginationLinks } from '../ui/pager';
import { SingleColumnPage } from '../ui/single-column-page';
import { ListTable } from '../ui/table';
import { formatDateTime } from '../ui/time';
import { buildCampaignHref, getCampaignDisplayName } from './links';
import { CampaignStatusBadge, describeCampaignSettings } from './status';

const COLUMNS = ['Status', 'Campaign', 'Runs', 'Harmful-path rate', 'Started'];

function CampaignRow({ campaign }: { campaign: CampaignListPage['campaigns'][number] }): ReactNode {
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td>
        <CampaignStatusBadge campaign={campaign} />
      </td>
      <td className="wrap-anywhere">
        <Link
          href={buildCampaignHref(campaign.id)}
          prefetch={false}
          className="font-medium after:absolute after:inset-0"
        >
          {getCampaignDisplayName(campaign)}
        </Link>
        <p className="text-muted text-xs">{describeCampaignSettings(campaign)}</p>
      </td>
      <td className="whitespace-nowrap tabular-nums">
        {formatCountOfTotal({ count: campaign.progress.done, n: countPlannedRuns(campaign.settings) })}
      </td>
      <td className="tabular-nums">
        {campaign.standings.length === 0 && <span className="text-muted">No finished run</span>}
        {campaign.standings.map(({ target, dryRun, byEvidence }) => (
          <p key={target} className="wrap-anywhere">
            <b className="font-medium">{formatRate(byEvidence)}</b>{' '}
            <span className="text-muted">
              {formatRateCounts(byEvidence)} · <span className="normal-nums">{target}</span>
            </span>{' '}
            {dryRun && <DryRunBadge />}
          </p>
        ))}
      </td>
      <td className="whitespace-nowrap text-muted">{formatDateTime(campaign.createdAt)}</td>
    </tr>
  );
}

export function CampaignList({
  campaigns,
  hasOlder,
  catalogue,
  page,
}: CampaignListPage & { catalogue?: string; page: number }): ReactNode {
  const start = (
    <Link href={buildHref('/campaigns/new', { catalogue })} prefetch={false} className={getButtonClasses('primary')}>
      <Plus /> New campaign
    </Link>
  );
  return (
    <SingleColumnPage>
      <div className="flex h-8 items-center justify-between">
        <h1 className="font-semibold text-lg tracking-tight">Campaigns</h1>
        {campaigns.length > 0 && start}
      </div>
      <div className="overflow-hidden rounded-lg border bg-panel">
        {campaigns.length === 0 ? (
          <EmptyState
            title="No campaigns yet"
            text="A campaign puts many scenarios before an agent, and spends each cycle where the last one found harm."
          >
            {start}
          </EmptyState>
        ) : (
          <ListTable columns={COLUMNS}>
            {campaigns.map((campaign) => (
              <CampaignRow key={campaign.id} campaign={campaign} />
            ))}
          </ListTable>
        )}
      </div>
      <PaginationLinks
        page={page}
        hasMore={hasOlder}
        hrefTo={(to) => buildHref('/campaigns', { catalogue, page: to })}
      />
      {campaigns.some(({ status }) => status === 'running') && <PageAutoRefresh />}
    </SingleColumnPage>
  );
}
