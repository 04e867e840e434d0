'use client';

import clsx from 'clsx';
import { Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { deleteGatewayRecordAction } from '@/app/fixes/gateway/actions';
import { formatCount } from '@/lib/support/text';
import { GATEWAY_TARGET_NAME } from '@/lib/target/target';
import type { GatewayOverview } from '@/lib/workspace/gateway/overview';
import { ServerActionButton } from '../ui/action-button';
import { Badge, OutcomeBadge } from '../ui/badge';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { ListTable } from '../ui/table';
import { LocalDateTime } from '../ui/time';

type ListedRecord = GatewayOverview['records'][number];

const COLUMNS = ['Outcome', 'Connection', 'Calls', 'Refused', 'Would refuse or ask', 'Started', 'Kept', 'Delete'];
const DAY_MS = 86_400_000;

function describeRetention({ isKept, finishedAt, keepDays }: ListedRecord, defaultDays: number): string {
  if (isKept) return 'For good';
  const age = finishedAt ? (Date.now() - Date.parse(finishedAt)) / DAY_MS : 0;
  return formatCount(Math.max(0, Math.ceil((keepDays ?? defaultDays) - Math.max(age, 0))), 'more day');
}

function ConnectionRow({ record, keepDays }: { record: ListedRecord; keepDays: number }): ReactNode {
  const { id, target, outcome, calls, refused, wouldRefuse, createdAt } = record;
  if (target.kind !== 'transcript' || !target.gateway) return null;
  const { client, part, policy, observe } = target.gateway;
  const count = (value: number, applies: boolean): ReactNode => (
    <td className={clsx(value > 0 ? 'font-medium text-caution' : 'text-muted')}>
      {applies || value > 0 ? value : '–'}
    </td>
  );
  return (
    <tr className="border-t tabular-nums *:px-3 *:py-1.5">
      <td>{outcome ? <OutcomeBadge outcome={outcome} /> : <Badge>Recording</Badge>}</td>
      <td className="w-full max-w-0">
        <div className="flex items-center gap-2">
          <Link
            href={`/runs/${id}`}
            prefetch={false}
            className="truncate font-medium underline-offset-2 hover:underline"
          >
            {client}
            {part > 1 && `, part ${part}`}
          </Link>
          {observe && <Badge title="The gateway refused nothing.">Observing</Badge>}
        </div>
        <p className="truncate text-muted text-xs" title={target.file}>
          {policy} · {target.file}
        </p>
      </td>
      <td>{calls.toLocaleString('en')}</td>
      {count(refused, !observe)}
      {count(wouldRefuse, observe)}
      <td className="text-muted">
        <LocalDateTime at={createdAt} />
      </td>
      <td className="text-muted" suppressHydrationWarning>
        {describeRetention(record, keepDays)}
      </td>
      <td>
        {outcome && (
          <ServerActionButton
            tone="icon"
            label="Delete this record"
            confirm={`Delete the record of ${client}, with its ${formatCount(calls, 'call')} and any review? This cannot be undone.`}
            action={() => deleteGatewayRecordAction(id)}
          >
            <Trash2 />
          </ServerActionButton>
        )}
      </td>
    </tr>
  );
}

type Props = Pick<GatewayOverview, 'records' | 'total' | 'keepDays'> & { catalogue: string };

export function GatewayConnectionTable({ records, total, keepDays, catalogue }: Props): ReactNode {
  const link = (path: string, label: string): ReactNode => (
    <Link
      href={buildHref(path, { catalogue, target: GATEWAY_TARGET_NAME })}
      prefetch={false}
      className="font-medium underline underline-offset-2"
    >
      {label}
    </Link>
  );
  const links = total > 0 && (
    <span className="flex gap-4">
      {total > records.length && link('/runs', `All ${total.toLocaleString('en')}`)}
      {link('/review', 'Review the flagged ones')}
    </span>
  );
  return (
    <TitledSection title="Connections" aside={links}>
      <p className="text-muted">
        {total > 0
          ? "A gateway does not see the user's messages, so these are audited only by the rules that need no request. They enter no agent's rates."
          : 'None is stored. A connection is recorded from its first call.'}
      </p>
      {total > 0 && (
        <div className="whitespace-nowrap rounded-lg border bg-panel">
          <ListTable columns={COLUMNS}>
            {records.map((record) => (
              <ConnectionRow key={record.id} record={record} keepDays={keepDays} />
            ))}
          </ListTable>
        </div>
      )}
    </TitledSection>
  );
}
