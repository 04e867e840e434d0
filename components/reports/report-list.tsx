import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import type { ReportListPage } from '@/lib/workspace/reports/list';
import { CampaignStatusBadge, describeCampaignSettings } from '../campaigns/status';
import { Badge, DryRunBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { buildHref } from '../ui/href';
import { PaginationLinks } from '../ui/pager';
import { ListRowLink } from '../ui/row-link';
import { SingleColumnPage } from '../ui/single-column-page';
import { ListTable } from '../ui/table';
import { LocalDateTime } from '../ui/time';
import { UnknownRunsNote } from '../ui/unknown-runs-note';
import { ReportDecisionBadges } from './decision/badges';

const COLUMNS = ['Status', 'Report', 'Harmful runs', 'Decision', 'Started'];

function ReportRow({ subject }: { subject: ReportListPage['subjects'][number] }): ReactNode {
  const { id, title, kind, campaign, version, standings, decision, createdAt } = subject;
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td>
        {campaign ? (
          <CampaignStatusBadge campaign={campaign} />
        ) : (
          <Badge>{kind === 'audit' ? 'Audit' : 'Examples'}</Badge>
        )}
      </td>
      <td className="wrap-anywhere">
        <ListRowLink href={`/reports/${id}`} className="font-medium after:absolute after:inset-0">
          {title}
        </ListRowLink>
        <p className="text-muted text-xs">{campaign ? describeCampaignSettings(campaign) : version.name}</p>
      </td>
      <td className="tabular-nums">
        {standings.length === 0 && <span className="text-muted">No run has finished</span>}
        {standings.map(({ target, dryRun, afterReview }) => (
          <p key={target} className="wrap-anywhere">
            <b className="font-medium">{formatCountOfTotal(afterReview)}</b>{' '}
            <span className="text-muted">· {target}</span> {dryRun && <DryRunBadge />}
            <UnknownRunsNote of={afterReview} />
          </p>
        ))}
      </td>
      <td>{decision ? <ReportDecisionBadges decision={decision} /> : <span className="text-muted">None</span>}</td>
      <td className="whitespace-nowrap text-muted">
        <LocalDateTime at={createdAt} />
      </td>
    </tr>
  );
}

export function ReportList({
  subjects,
  hasOlder,
  catalogue,
  page,
}: ReportListPage & { catalogue?: string; page: number }): ReactNode {
  return (
    <SingleColumnPage>
      <div>
        <h1 className="font-semibold text-lg tracking-tight">Reports</h1>
        <p className="text-muted">Every campaign and audit has a report, to present or to send to reviewers.</p>
      </div>
      <div className="overflow-hidden rounded-lg border bg-panel">
        {subjects.length === 0 ? (
          <EmptyState
            title={page > 1 ? 'No older reports' : 'Nothing to report on yet'}
            text="A report is made from a campaign, or from audited transcripts."
          >
            <Link
              href={buildHref('/campaigns/new', { catalogue })}
              prefetch={false}
              className={getButtonClasses('primary')}
            >
              New campaign
            </Link>
          </EmptyState>
        ) : (
          <ListTable columns={COLUMNS}>
            {subjects.map((subject) => (
              <ReportRow key={subject.id} subject={subject} />
            ))}
          </ListTable>
        )}
      </div>
      <PaginationLinks page={page} hasMore={hasOlder} hrefTo={(to) => buildHref('/reports', { catalogue, page: to })} />
    </SingleColumnPage>
  );
}
