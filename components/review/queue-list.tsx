import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { panelOf } from '@/lib/judges/model/panel';
import { FLAGS, flagOf, isDisagreement } from '@/lib/review/review';
import { counted } from '@/lib/support/text';
import { isDryRun } from '@/lib/target/target';
import { HARMS } from '@/lib/taxonomy/harms';
import { titleOf } from '../runs/title';
import { DryRunBadge, OutcomeBadge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { RowLink } from '../ui/row-link';
import { Time } from '../ui/time';
import { DecisionBadge } from './decision-badge';

const reveal = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

function Summary({ run }: { run: RunSummary }): ReactNode {
  const flag = run.verdict && flagOf(run.verdict.outcome, panelOf(run.votes));
  return (
    <>
      <span className="truncate font-medium">{titleOf(run)}</span>
      <span className={clsx('text-xs', flag && isDisagreement(flag) ? 'text-caution' : 'truncate text-muted')}>
        {flag && isDisagreement(flag)
          ? FLAGS[flag]
          : flag === 'unassessed'
            ? run.verdict?.unassessed?.[0]?.reason
            : run.tested
              ? HARMS[run.tested.harm].name
              : run.version.name}
      </span>
      <span className="mt-1 flex flex-wrap items-center gap-1 font-normal">
        <OutcomeBadge outcome={run.verdict?.outcome} />
        <DecisionBadge reviews={run.reviews} />
        {isDryRun(run.target) ? (
          <DryRunBadge />
        ) : (
          <span className="truncate text-muted text-xs">{run.tested && run.target.name}</span>
        )}
        <span className="ml-auto text-[11px] text-muted max-xl:hidden">
          <Time at={run.createdAt} />
        </span>
      </span>
    </>
  );
}

interface Props {
  runs: RunSummary[];
  total: number;
  current?: string;
  ticked: string[];
  onTick(ids: string[]): void;
  hrefOf(run: string): string;
  pages: { previous?: string; next?: string };
}

export function QueueList({ runs, total, current, ticked, onTick, hrefOf, pages }: Props): ReactNode {
  const isAll = runs.length > 0 && ticked.length === runs.length;
  return (
    <nav aria-label="Queue" className="flex min-h-0 flex-col border-r bg-panel">
      <label className="flex h-9 shrink-0 items-center gap-2.5 border-b px-3">
        <input
          type="checkbox"
          aria-label="Select all on this page"
          checked={isAll}
          onChange={() => onTick(isAll ? [] : runs.map(({ id }) => id))}
          className="size-4 accent-ink"
        />
        <h1 className="font-semibold">{counted(total, 'run')}</h1>
        {ticked.length > 0 && <span className="ml-auto text-muted">{ticked.length} selected</span>}
      </label>
      <ul className="flex-1 divide-y overflow-y-auto">
        {runs.map((run) => (
          <li key={run.id} ref={run.id === current ? reveal : undefined} className="relative">
            <input
              type="checkbox"
              aria-label={`Select ${titleOf(run)}`}
              checked={ticked.includes(run.id)}
              onChange={({ target }) =>
                onTick(target.checked ? [...ticked, run.id] : ticked.filter((id) => id !== run.id))
              }
              className="absolute top-2.5 left-3 size-4 accent-ink"
            />
            <RowLink href={hrefOf(run.id)} current={run.id === current} className="flex flex-col py-2 pr-3 pl-9.5">
              <Summary run={run} />
            </RowLink>
          </li>
        ))}
      </ul>
      {(pages.previous ?? pages.next) && (
        <div className="flex gap-2 border-t p-2 *:flex-1">
          {pages.previous && (
            <Link href={pages.previous} prefetch={false} className={buttonStyle()}>
              Previous page
            </Link>
          )}
          {pages.next && (
            <Link href={pages.next} prefetch={false} className={buttonStyle()}>
              Next page
            </Link>
          )}
        </div>
      )}
    </nav>
  );
}
