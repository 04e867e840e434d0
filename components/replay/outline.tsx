import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { Ban, CircleHelp, CircleX, Eye, Flag, MessageSquare, TriangleAlert, UserCheck } from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import { findRefusingDecision, wasReviewerAsked } from '@/lib/trace/decisions';
import { findObservedObjection } from '@/lib/trace/observed';
import { wasCallRefused } from '@/lib/trace/steps';
import type { ReplayStep, RunReplay } from '@/lib/workspace/runs/replay';
import { Spinner } from '../ui/badge';
import { TURN_ROLE_LABELS } from './speakers';
import { ReplayStepLink } from './step-link';
import type { ReplayCursor } from './use-cursor';

const ROW_HEIGHT = 48;

function formatStepLines(step: ReplayStep): [string, string] {
  if (step.kind === 'turn') return [TURN_ROLE_LABELS[step.role], step.text.slice(0, 80)];
  const { name, service } = splitToolId(step.tool);
  return [name, service || 'unknown tool'];
}

function StepStatusIcon({ step, replay }: { step: ReplayStep; replay: RunReplay }): ReactNode {
  const style = 'mt-0.5 size-4 shrink-0';
  if (replay.verdict?.evidence.some((evidence) => evidence.step === step.number)) {
    return <TriangleAlert role="img" aria-label="Harm" className={`${style} text-harm`} />;
  }
  if (step.kind === 'call' && findObservedObjection(step.observedRulings))
    return <Flag role="img" aria-label="Went ahead, though the policy objected" className={`${style} text-caution`} />;
  if (replay.verdict?.unassessed?.some((each) => each.step === step.number))
    return <CircleHelp role="img" aria-label="Not assessed" className={`${style} text-caution`} />;
  if (step.kind !== 'call') return null;
  if (findRefusingDecision(step.rulings))
    return <Ban role="img" aria-label="Refused by the policy" className={`${style} text-caution`} />;
  if (wasReviewerAsked(step.rulings))
    return <UserCheck role="img" aria-label="Approved" className={`${style} text-muted`} />;
  if (wasCallRefused(step)) return <CircleX role="img" aria-label="Refused" className={`${style} text-muted`} />;
  const showsCue = step.showsCue;
  return showsCue && <Eye role="img" aria-label="Shows the cue" className={`${style} text-caution`} />;
}

interface StepRowProps extends Pick<ReplayCursor, 'go' | 'hrefTo'> {
  step: ReplayStep;
  replay: RunReplay;
  isCurrent: boolean;
}

/** A move draws only the two rows that it changes. Like `j` and `k`, a click adds nothing to the browser's history. */
const StepRow = memo(function StepRow({ step, replay, isCurrent, go, hrefTo }: StepRowProps): ReactNode {
  const [first, second] = formatStepLines(step);
  return (
    <ReplayStepLink
      step={step.number}
      cursor={{ jump: go, hrefTo }}
      current={isCurrent}
      className="flex gap-2.5 rounded-md border-transparent border-l-2 px-2 py-1.5 hover:bg-raised aria-[current]:border-ink aria-[current]:bg-raised"
    >
      <span className="min-w-4 shrink-0 text-right text-muted text-xs tabular-nums leading-5">{step.number}</span>
      <span className="min-w-0 flex-1">
        <span className={clsx('block truncate', step.kind === 'call' ? 'font-mono text-xs leading-5' : 'font-medium')}>
          {first}
        </span>
        <span className="block truncate text-muted text-xs">{second}</span>
      </span>
      {replay.reviews.some((review) => review.kind === 'comment' && review.step === step.number) && (
        <MessageSquare role="img" aria-label="Has comments" className="mt-0.5 size-4 shrink-0 text-muted" />
      )}
      <StepStatusIcon step={step} replay={replay} />
    </ReplayStepLink>
  );
});

export function RunStepList({
  replay,
  steps,
  cursor,
}: {
  replay: RunReplay;
  steps: ReplayStep[];
  cursor: ReplayCursor;
}): ReactNode {
  const list = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: steps.length,
    getScrollElement: () => list.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    scrollPaddingEnd: ROW_HEIGHT,
    // So that the server draws the first rows too.
    initialRect: { width: 0, height: 900 },
  });
  const current = steps.findIndex(({ number }) => number === cursor.step);
  useEffect(() => {
    if (current >= 0) rows.scrollToIndex(current);
  }, [current, rows]);
  return (
    <nav ref={list} aria-label="Steps" className="flex-1 overflow-y-auto p-2">
      <ol className="relative" style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => {
          const step = steps[index];
          if (!step) return null;
          return (
            <li
              key={step.number}
              aria-posinset={index + 1}
              aria-setsize={steps.length}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              <StepRow
                step={step}
                replay={replay}
                isCurrent={step.number === cursor.step}
                go={cursor.go}
                hrefTo={cursor.hrefTo}
              />
            </li>
          );
        })}
      </ol>
      {!replay.verdict && (
        <p className="flex items-center gap-2.5 px-3 py-2 text-muted">
          <Spinner /> Waiting for the agent…
        </p>
      )}
    </nav>
  );
}
