'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { Finding } from '@/lib/findings/finding';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { useShortcut } from '../ui/use-shortcut';
import { EvidenceLevelBadge, FindingStatusBadge, SeverityBadge } from './badges';
import type { FindingsQuery } from './query';

export type FindingListItem = Pick<Finding, 'fingerprint' | 'title' | 'tool' | 'severity' | 'level' | 'status'>;

const scrollRowIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

export function FindingList({
  findings,
  current,
  query,
}: {
  findings: FindingListItem[];
  current?: string;
  query: FindingsQuery;
}): ReactNode {
  const router = useRouter();
  const hrefTo = (finding: string): string => buildHref('/findings', { ...query, finding });
  const move = (by: number) => (): void => {
    const next = findings[findings.findIndex(({ fingerprint }) => fingerprint === current) + by];
    if (next) router.push(hrefTo(next.fingerprint));
  };
  useShortcut('j', move(1));
  useShortcut('k', move(-1));
  return (
    <ul className="flex-1 divide-y overflow-y-auto">
      {findings.map(({ fingerprint, title, tool, severity, level, status }) => (
        <li key={fingerprint} ref={fingerprint === current ? scrollRowIntoView : undefined}>
          <ListRowLink
            href={hrefTo(fingerprint)}
            current={fingerprint === current}
            className="flex flex-col gap-0.5 px-4 py-2.5"
          >
            <span className="font-medium">{title}</span>
            <ToolName id={tool} />
            <span className="mt-1 flex gap-1">
              <SeverityBadge severity={severity} />
              <EvidenceLevelBadge level={level} />
              {status !== 'open' && <FindingStatusBadge status={status} />}
            </span>
          </ListRowLink>
        </li>
      ))}
    </ul>
  );
}
