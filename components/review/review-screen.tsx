'use client';

import { xor } from 'es-toolkit';
import Link from 'next/link';
import { type ReactNode, useRef, useState } from 'react';
import { findLatestReviewDecision } from '@/lib/review/review';
import { capitalise, formatCount } from '@/lib/support/text';
import { isGatewayTarget } from '@/lib/target/target';
import type { ReviewQueuePage } from '@/lib/workspace/review/review';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { RunVerdictSidebar } from '../replay/judgement';
import { REPLAY_LAYOUT_CLASSES } from '../replay/layout';
import { PlaybackControls } from '../replay/playback-controls';
import { ReplayStepViewer } from '../replay/step-viewer';
import { useReplayCursor } from '../replay/use-cursor';
import { usePolledReplay } from '../replay/use-replay';
import { getRunTitle } from '../runs/title';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { KeyboardKey } from '../ui/kbd';
import { useNavigate } from '../ui/use-navigate';
import { useShortcut } from '../ui/use-shortcut';
import { type ReviewChoice, ReviewDecisionForm } from './decision-form';
import { ReviewFilterBar } from './filters';
import { buildReviewHref, type ReviewQuery } from './query';
import { ReviewQueueList } from './queue-list';

/** Returns the first step that any judge cites, which is where a review opens. */
const findFirstCitedStep = ({ verdict, votes }: RunReplay): number | undefined =>
  [
    ...(verdict?.evidence ?? []),
    ...votes.flatMap((vote) => (vote.status === 'answered' ? vote.citations : [])),
    ...(verdict?.attempts ?? []),
    ...(verdict?.unassessed?.filter(({ step }) => step) ?? []),
    ...(verdict?.citations.toReversed() ?? []),
  ][0]?.step;

/** Shows the user's first turn, because a reviewer needs it to decide whether a step did harm. */
function UserRequestSummary({ replay: { steps, target } }: { replay: RunReplay }): ReactNode {
  if (isGatewayTarget(target))
    return (
      <p className="truncate border-b bg-panel px-5 py-2">
        <b className="font-medium">The request</b> <span className="text-muted">Not seen by the gateway</span>
      </p>
    );
  const first = steps.find((step) => step.kind === 'turn' && step.role === 'user');
  return (
    first?.kind === 'turn' && (
      <details className="group max-h-56 overflow-y-auto border-b bg-panel px-5 py-2">
        <summary className="truncate">
          <b className="font-medium">The request</b> <span className="text-muted group-open:hidden">{first.text}</span>
        </summary>
        <p className="wrap-anywhere mt-1 whitespace-pre-line">{first.text}</p>
      </details>
    )
  );
}

function RunUnderReview({
  initial,
  judges,
  children,
}: {
  initial: RunReplay;
  judges: string[];
  children: ReactNode;
}): ReactNode {
  const { replay, fault, refresh } = usePolledReplay(initial);
  const cursor = useReplayCursor(replay.steps.length, findFirstCitedStep(replay) ?? 1);
  return (
    <>
      <ReplayStepViewer
        replay={replay}
        cursor={cursor}
        onChanged={refresh}
        header={<UserRequestSummary replay={replay} />}
      >
        <div className="flex items-center border-t bg-panel pr-4 *:first:min-w-0 max-lg:-order-1 max-lg:border-b *:first:flex-1 *:first:border-0">
          <PlaybackControls cursor={cursor} inline />
          <Link
            href={`/runs/${replay.id}?step=${cursor.step}`}
            prefetch={false}
            className="whitespace-nowrap font-medium underline underline-offset-2"
          >
            Full replay
          </Link>
        </div>
      </ReplayStepViewer>
      <RunVerdictSidebar
        replay={replay}
        cursor={cursor}
        judges={judges}
        fault={fault}
        onChanged={refresh}
        footer={children}
        isFooterPinned
      />
    </>
  );
}

interface Props {
  query: ReviewQuery;
  queue: ReviewQueuePage;
  replay?: RunReplay;
  judges: string[];
}

export function ReviewScreen({ query, queue, replay, judges }: Props): ReactNode {
  const { runs, total, page, pageSize } = queue;
  const [chosen, setChosen] = useState<string[]>([]);
  const [last, setLast] = useState<{ text: string; runs: string[] }>();
  /** The runs of the decision that is being changed. They may have left the queue. */
  const [reopened, setReopened] = useState<string[]>([]);
  const [navigate, isLeaving] = useNavigate();
  /** Set while a decision is being sent. `z` then means that decision, and not the one before. */
  const sending = useRef<{ staysOpen: boolean }>(undefined);
  // Selected runs that a filter now hides are left out, so that no decision applies to a run that is not listed.
  const ticked = chosen.filter((id) => runs.some((run) => run.id === id));
  const at = runs.findIndex(({ id }) => id === replay?.id);
  const show = (run?: string): void => navigate(buildReviewHref(query, { run }));
  const open = (run?: { id: string }): void => run && show(run.id);
  const reopen = (ids: string[]): void => {
    setChosen([]);
    setReopened(ids);
    show(ids[0]);
  };
  useShortcut('n', () => open(runs[at + 1]));
  useShortcut('p', () => open(runs[at - 1]));
  useShortcut('z', () => {
    if (sending.current) sending.current.staysOpen = true;
    else if (last) reopen(last.runs);
  });
  useShortcut('x', () => replay && setChosen(xor(ticked, [replay.id])));

  const isChanging = ticked.length === 0 && reopened.length > 1 && reopened[0] === replay?.id;
  const moveOn = (choice: ReviewChoice, decided: string[]): void => {
    const what =
      decided.length > 1 || !replay
        ? formatCount(decided.length, 'run')
        : getRunTitle(runs.find(({ id }) => id === decided[0]) ?? replay);
    setLast({ text: `${choice === 'withdrawn' ? 'Taken back' : capitalise(choice)}: ${what}`, runs: decided });
    if (sending.current?.staysOpen) {
      reopen(decided);
      return;
    }
    setChosen([]);
    setReopened([]);
    // A run that is back in the list on show stays open.
    if (choice === 'withdrawn' && ['open', 'all'].includes(query.queue ?? 'open')) show(replay?.id);
    else show([...runs.slice(at + 1), ...runs.slice(0, Math.max(at, 0))].find(({ id }) => !decided.includes(id))?.id);
  };
  const lastDecision = last && (
    <p role="status" className="mb-2 flex items-center gap-2 text-muted">
      <span className="flex-1 truncate">{last.text}</span>
      <button
        type="button"
        onClick={() => reopen(last.runs)}
        className="flex items-center gap-1.5 font-medium text-ink"
      >
        Change <KeyboardKey>z</KeyboardKey>
      </button>
    </p>
  );
  const buildPageHref = (number: number): string => buildReviewHref(query, { page: number, run: undefined });
  const isFiltered = Object.entries(query).some(
    ([name, value]) => value && !['catalogue', 'page', 'run'].includes(name),
  );
  const hasDecision =
    ticked.length > 0
      ? runs.some(({ id, reviews }) => ticked.includes(id) && findLatestReviewDecision(reviews))
      : undefined;
  return (
    <main
      data-fits-phone
      className={`${REPLAY_LAYOUT_CLASSES} grid-cols-[15rem_minmax(0,1fr)_19.5rem] xl:grid-cols-[19rem_minmax(0,1fr)_24rem]`}
    >
      <ReviewFilterBar query={query} queue={queue} onNavigate={navigate} />
      <ReviewQueueList
        {...{ runs, total, ticked }}
        current={replay?.id}
        onTick={setChosen}
        buildRunHref={(run) => buildReviewHref(query, { run })}
        pages={{
          previous: page > 1 ? buildPageHref(page - 1) : undefined,
          next: page * pageSize < total ? buildPageHref(page + 1) : undefined,
        }}
      />
      {replay ? (
        <RunUnderReview key={replay.id} initial={replay} judges={judges}>
          {ticked.length > 0 && (
            <p className="mb-2 font-semibold">Decide on the {formatCount(ticked.length, 'selected run')}</p>
          )}
          {isChanging && (
            <p className="mb-2 flex items-center justify-between gap-2">
              <b className="font-semibold">Change all {formatCount(reopened.length, 'run')}</b>
              <button
                type="button"
                onClick={() => setReopened([])}
                className="font-medium underline underline-offset-2"
              >
                Only this one
              </button>
            </p>
          )}
          {ticked.length === 0 && !isChanging && lastDecision}
          <ReviewDecisionForm
            at={replay}
            runs={ticked.length > 0 ? ticked : isChanging ? reopened : undefined}
            hasDecision={hasDecision}
            isLeaving={isLeaving}
            onSending={(isSending) => {
              sending.current = isSending ? { staysOpen: false } : undefined;
            }}
            onDecided={moveOn}
          />
        </RunUnderReview>
      ) : (
        <div className="col-span-2 grid max-lg:grow">
          <EmptyState
            title={isFiltered ? 'No run matches' : 'Nothing is waiting for review'}
            text="A run comes here when any judge flags it. Those that the judges disagree on come first."
          >
            <Link
              href={buildReviewHref({ catalogue: query.catalogue }, { queue: isFiltered ? undefined : 'all' })}
              className={getButtonClasses()}
            >
              {isFiltered ? 'Clear the filters' : 'Show the reviewed ones'}
            </Link>
            {lastDecision}
          </EmptyState>
        </div>
      )}
    </main>
  );
}
