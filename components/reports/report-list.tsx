import Link from 'next/link';
import type { ReactNode } from 'react';
import { ofN } from '@/lib/campaign/figures';
import type { ReportsPage } from '@/lib/workspace/reports/list';
import { describePlan, StatusBadge } from '../campaigns/status';
import { Badge, DryRunBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { hrefOf } from '../ui/href';
import { Pager } from '../ui/pager';
import { UnknownRuns } from '../ui/rate';
import { RowLink } from '../ui/row-link';
import { Sheet } from '../ui/sheet';
import { ListTable } from '../ui/table';
import { Time } from '../ui/time';

const COLUMNS = ['Status', 'Report', 'Harmful runs', 'Started'];

function Row({ subject }: { subject: ReportsPage['subjects'][number] }): ReactNode {
  const { id, title, kind, campaign, version, standings, createdAt } = subject;
  return (
    <tr className="relative border-t align-baseline *:px-3 *:py-2 hover:bg-raised">
      <td>
        {campaign ? <StatusBadge campaign={campaign} /> : <Badge>{kind === 'audit' ? 'Audit' : 'Examples'}</Badge>}
      </td>
      <td className="wrap-anywhere">
        <RowLink href={`/reports/${id}`} className="font-medium after:absolute after:inset-0">
          {title}
        </RowLink>
        <p className="text-muted text-xs">{campaign ? describePlan(campaign) : version.name}</p>
      </td>
      <td className="tabular-nums">
        {standings.length === 0 && <span className="text-muted">No run has finished</span>}
        {standings.map(({ target, dryRun, afterReview }) => (
          <p key={target} className="wrap-anywhere">
            <b className="font-medium">{ofN(afterReview)}</b> <span className="text-muted">· {target}</span>{' '}
            {dryRun && <DryRunBadge />}
            <UnknownRuns of={afterReview} />
          </p>
        ))}
      </td>
      <td className="whitespace-nowrap text-muted">
        <Time at={createdAt} />
      </td>
    </tr>
  );
}

export function ReportList({
  subjects,
  hasOlder,
  catalogue,
  page,
}: ReportsPage & { catalogue?: string; page: number }): ReactNode {
  return (
    <Sheet>
      <div>
        <h1 className="font-semibold text-lg tracking-tight">Reports</h1>
        <p className="text-muted">Every campaign and audit has a report, to present or to send to reviewers.</p>
      </div>
      <div className="overflow-hidden rounded-lg border bg-panel">
        {subjects.length === 0 ? (
          <Empty
            title={page > 1 ? 'No older reports' : 'Nothing to report on yet'}
            text="A report is made from a campaign, or from audited transcripts."
          >
            <Link href={hrefOf('/campaigns/new', { catalogue })} prefetch={false} className={buttonStyle('primary')}>
              New campaign
            </Link>
          </Empty>
        ) : (
          <ListTable columns={COLUMNS}>
            {subjects.map((subject) => (
              <Row key={subject.id} subject={subject} />
            ))}
          </ListTable>
        )}
      </div>
      <Pager page={page} hasMore={hasOlder} hrefTo={(to) => hrefOf('/reports', { catalogue, page: to })} />
    </Sheet>
  );
}
