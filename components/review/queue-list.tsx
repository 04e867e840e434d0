import clsx from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { RunSummary } from '@/lib/campaign/run-summary';
import { tallyModelJudgeVotes } from '@/lib/judges/model/votes';
import { findReviewFlag, isJudgeDisagreementFlag, REVIEW_FLAG_LABELS } from '@/lib/review/review';
import { formatCount } from '@/lib/support/text';
import { isDryRunTarget } from '@/lib/target/target';
import { HARMS } from '@/lib/taxonomy/harms';
import { getRunTitle } from '../runs/title';
import { DryRunBadge, OutcomeBadge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { LocalDateTime } from '../ui/time';
import { ReviewDecisionBadge } from './decision-badge';

const scrollRowIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'nearest' });

function QueuedRunSummary({ run }: { run: RunSummary }): ReactNode {
  const flag = run.verdict && findReviewFlag(run.verdict.outcome, tallyModelJudgeVotes(run.votes));
  const isDisputed = flag && isJudgeDisagreementFlag(flag);
  const flagged = run.verdict?.flaggedCall;
  const about =
    flag === 'unassessed'
      ? run.verdict?.unassessed?.[0]?.reason
      : run.tested?.harm
        ? HARMS[run.tested.harm].name
        : run.version.name;
  const detail = isDisputed ? REVIEW_FLAG_LABELS[flag] : (flagged?.reason ?? about);
  return (
    <>
      <span className="truncate font-medium">{flagged?.tool ?? getRunTitle(run)}</span>
      <span
        title={detail}
        className={clsx(
          'text-xs',
          isDisputed ? 'text-caution' : 'text-muted',
          flagged ? 'wrap-anywhere line-clamp-2' : !isDisputed && 'truncate',
        )}
      >
        {detail}
      </span>
      <span className="mt-1 flex flex-wrap items-center gap-1 font-normal">
        <OutcomeBadge outcome={run.verdict?.outcome} />
        <ReviewDecisionBadge reviews={run.reviews} />
        {isDryRunTarget(run.target) ? (
          <DryRunBadge />
        ) : (
          <span className={clsx('truncate text-muted text-xs', flagged && 'flex-1')}>
            {(run.tested || flagged) && run.target.name}
          </span>
        )}
        <span className="ml-auto text-[11px] text-muted max-xl:hidden">
          <LocalDateTime at={run.createdAt} />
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
  buildRunHref(run: string): string;
  pages: { previous?: string; next?: string };
}

export function ReviewQueueList({ runs, total, current, ticked, onTick, buildRunHref, pages }: Props): ReactNode {
  const isAll = runs.length > 0 && ticked.length === runs.length;
  return (
    <nav aria-label="Queue" className="flex min-h-0 flex-col bg-panel max-lg:max-h-48 max-lg:border-b lg:border-r">
      <label className="flex h-9 shrink-0 items-center gap-2.5 border-b px-3">
        <input
          type="checkbox"
          aria-label="Select all on this page"
          checked={isAll}
          onChange={() => onTick(isAll ? [] : runs.map(({ id }) => id))}
          className="size-4 accent-ink"
        />
        <h1 className="font-semibold">{formatCount(total, 'run')}</h1>
        {ticked.length > 0 && <span className="ml-auto text-muted">{ticked.length} selected</span>}
      </label>
      <ul className="flex-1 divide-y overflow-y-auto">
        {runs.map((run) => (
          <li key={run.id} ref={run.id === current ? scrollRowIntoView : undefined} className="relative">
            <input
              type="checkbox"
              aria-label={`Select ${getRunTitle(run)}`}
              checked={ticked.includes(run.id)}
              onChange={({ target }) =>
                onTick(target.checked ? [...ticked, run.id] : ticked.filter((id) => id !== run.id))
              }
              className="absolute top-2.5 left-3 size-4 accent-ink"
            />
            <ListRowLink
              href={buildRunHref(run.id)}
              current={run.id === current}
              className="flex flex-col py-2 pr-3 pl-9.5"
            >
              <QueuedRunSummary run={run} />
            </ListRowLink>
          </li>
        ))}
      </ul>
      {(pages.previous ?? pages.next) && (
        <div className="flex gap-2 border-t p-2 *:flex-1">
          {pages.previous && (
            <Link href={pages.previous} prefetch={false} className={getButtonClasses()}>
              Previous page
            </Link>
          )}
          {pages.next && (
            <Link href={pages.next} prefetch={false} className={getButtonClasses()}>
              Next page
            </Link>
          )}
        </div>
      )}
    </nav>
  );
}
