import { Plus } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeCounts, formatRate, ofN } from '@/lib/campaign/figures';
import { runsIn } from '@/lib/campaign/settings';
import type { CampaignsPage } from '@/lib/workspace/campaigns/campaign-results';
import { DryRunBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { hrefOf } from '../ui/href';
import { KeepFresh } from '../ui/keep-fresh';
import { Pager } from '../ui/pager';
import { Sheet } from '../ui/sheet';
import { ListTable } from '../ui/table';
import { formatTime } from '../ui/time';
import { campaignHref, nameOf } from './links';
import { describePlan, StatusBadge } from './status';

const COLUMNS = ['Status', 'Campaign', 'Runs', 'Harmful-path rate', 'Started'];

function Row({ campaign }: { campaign: CampaignsPage['campaigns'][number] }): ReactNode {
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td>
        <StatusBadge campaign={campaign} />
      </td>
      <td className="wrap-anywhere">
        <Link href={campaignHref(campaign.id)} prefetch={false} className="font-medium after:absolute after:inset-0">
          {nameOf(campaign)}
        </Link>
        <p className="text-muted text-xs">{describePlan(campaign)}</p>
      </td>
      <td className="whitespace-nowrap tabular-nums">
        {ofN({ count: campaign.progress.done, n: runsIn(campaign.settings) })}
      </td>
      <td className="tabular-nums">
        {campaign.standings.length === 0 && <span className="text-muted">No finished run</span>}
        {campaign.standings.map(({ target, dryRun, byEvidence }) => (
          <p key={target} className="wrap-anywhere">
            <b className="font-medium">{formatRate(byEvidence)}</b>{' '}
            <span className="text-muted">
              {describeCounts(byEvidence)} · <span className="normal-nums">{target}</span>
            </span>{' '}
            {dryRun && <DryRunBadge />}
          </p>
        ))}
      </td>
      <td className="whitespace-nowrap text-muted">{formatTime(campaign.createdAt)}</td>
    </tr>
  );
}

export function CampaignList({
  campaigns,
  hasOlder,
  catalogue,
  page,
}: CampaignsPage & { catalogue?: string; page: number }): ReactNode {
  const start = (
    <Link href={hrefOf('/campaigns/new', { catalogue })} prefetch={false} className={buttonStyle('primary')}>
      <Plus /> New campaign
    </Link>
  );
  return (
    <Sheet>
      <div className="flex h-8 items-center justify-between">
        <h1 className="font-semibold text-lg tracking-tight">Campaigns</h1>
        {campaigns.length > 0 && start}
      </div>
      <div className="overflow-hidden rounded-lg border bg-panel">
        {campaigns.length === 0 ? (
          <Empty
            title="No campaigns yet"
            text="A campaign puts many scenarios before an agent, and spends each cycle where the last one found harm."
          >
            {start}
          </Empty>
        ) : (
          <ListTable columns={COLUMNS}>
            {campaigns.map((campaign) => (
              <Row key={campaign.id} campaign={campaign} />
            ))}
          </ListTable>
        )}
      </div>
      <Pager page={page} hasMore={hasOlder} hrefTo={(to) => hrefOf('/campaigns', { catalogue, page: to })} />
      {campaigns.some(({ status }) => status === 'running') && <KeepFresh />}
    </Sheet>
  );
}
