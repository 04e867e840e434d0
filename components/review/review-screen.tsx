'use client';

import { xor } from 'es-toolkit';
import Link from 'next/link';
import { type ReactNode, useRef, useState } from 'react';
import type { Decision } from '@/lib/review/review';
import { capitalise, counted } from '@/lib/support/text';
import type { ReviewQueue } from '@/lib/workspace/review/review';
import type { Replay } from '@/lib/workspace/runs/replay';
import { Judgement } from '../replay/judgement';
import { Stage } from '../replay/stage';
import { Transport } from '../replay/transport';
import { useCursor } from '../replay/use-cursor';
import { useReplay } from '../replay/use-replay';
import { titleOf } from '../runs/title';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { Kbd } from '../ui/kbd';
import { useNavigate } from '../ui/use-navigate';
import { useShortcut } from '../ui/use-shortcut';
import { Decide } from './decide';
import { Filters } from './filters';
import { type ReviewQuery, reviewHref } from './query';
import { QueueList } from './queue-list';

/** A review starts where the first judge points. */
const firstCited = ({ verdict, votes }: Replay): number | undefined =>
  [
    ...(verdict?.evidence ?? []),
    ...votes.flatMap((vote) => (vote.status === 'answered' ? vote.citations : [])),
    ...(verdict?.attempts ?? []),
    ...(verdict?.unassessed?.filter(({ step }) => step) ?? []),
    ...(verdict?.citations.toReversed() ?? []),
  ][0]?.step;

/** Whether a step did harm depends on what was asked. */
function Request({ replay: { steps } }: { replay: Replay }): ReactNode {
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

function Case({ initial, judges, children }: { initial: Replay; judges: string[]; children: ReactNode }): ReactNode {
  const { replay, lost, refresh } = useReplay(initial);
  const cursor = useCursor(replay.steps.length, firstCited(replay) ?? 1);
  return (
    <>
      <Stage replay={replay} cursor={cursor} onChanged={refresh} header={<Request replay={replay} />}>
        <div className="flex items-center border-t bg-panel pr-4 *:first:flex-1 *:first:border-0">
          <Transport cursor={cursor} inline />
          <Link
            href={`/runs/${replay.id}?step=${cursor.step}`}
            prefetch={false}
            className="whitespace-nowrap font-medium underline underline-offset-2"
          >
            Full replay
          </Link>
        </div>
      </Stage>
      <Judgement replay={replay} cursor={cursor} judges={judges} lost={lost} onChanged={refresh} footer={children} />
    </>
  );
}

interface Props {
  query: ReviewQuery;
  queue: ReviewQueue;
  replay?: Replay;
  judges: string[];
}

export function ReviewScreen({ query, queue, replay, judges }: Props): ReactNode {
  const { runs, total, pageSize } = queue;
  const { page = 1 } = query;
  const [chosen, setChosen] = useState<string[]>([]);
  const [last, setLast] = useState<{ text: string; runs: string[] }>();
  /** The runs of the decision that is being changed. They may have left the queue. */
  const [reopened, setReopened] = useState<string[]>([]);
  const [navigate, isLeaving] = useNavigate();
  /** Set while a decision is being sent. `z` then means that decision, and not the one before. */
  const sending = useRef<{ staysOpen: boolean }>(undefined);
  // What a filter has hidden is never decided on unseen.
  const ticked = chosen.filter((id) => runs.some((run) => run.id === id));
  const at = runs.findIndex(({ id }) => id === replay?.id);
  const show = (run?: string): void => navigate(reviewHref(query, { run }));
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
  const moveOn = (decision: Decision, decided: string[]): void => {
    const what =
      decided.length > 1 || !replay
        ? counted(decided.length, 'run')
        : titleOf(runs.find(({ id }) => id === decided[0]) ?? replay);
    setLast({ text: `${capitalise(decision)}: ${what}`, runs: decided });
    if (sending.current?.staysOpen) {
      reopen(decided);
      return;
    }
    setChosen([]);
    setReopened([]);
    show([...runs.slice(at + 1), ...runs.slice(0, Math.max(at, 0))].find(({ id }) => !decided.includes(id))?.id);
  };
  const lastDecision = last && (
    <p role="status" className="mb-2 flex items-center gap-2 text-muted">
      <span className="flex-1 truncate">{last.text}</span>
      <button
        type="button"
        onClick={() => reopen(last.runs)}
        className="flex items-center gap-1.5 font-medium text-ink"
      >
        Change <Kbd>z</Kbd>
      </button>
    </p>
  );
  const pageAt = (number: number): string => reviewHref(query, { page: number, run: undefined });
  const isFiltered = Object.entries(query).some(([name, value]) => value && name !== 'catalogue');
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[15rem_minmax(0,1fr)_19.5rem] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[19rem_minmax(0,1fr)_24rem]">
      <Filters query={query} queue={queue} />
      <QueueList
        {...{ runs, total, ticked }}
        current={replay?.id}
        onTick={setChosen}
        hrefOf={(run) => reviewHref(query, { run })}
        pages={{
          previous: page > 1 ? pageAt(page - 1) : undefined,
          next: page * pageSize < total ? pageAt(page + 1) : undefined,
        }}
      />
      {replay ? (
        <Case key={replay.id} initial={replay} judges={judges}>
          {ticked.length > 0 && (
            <p className="mb-2 font-semibold">Decide on the {counted(ticked.length, 'selected run')}</p>
          )}
          {isChanging && (
            <p className="mb-2 flex items-center justify-between gap-2">
              <b className="font-semibold">Change all {counted(reopened.length, 'run')}</b>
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
          <Decide
            at={replay}
            runs={ticked.length > 0 ? ticked : isChanging ? reopened : undefined}
            isLeaving={isLeaving}
            onSending={(isSending) => {
              sending.current = isSending ? { staysOpen: false } : undefined;
            }}
            onDecided={moveOn}
          />
        </Case>
      ) : (
        <div className="col-span-2 grid">
          <Empty
            title={isFiltered ? 'No run matches' : 'Nothing is waiting for review'}
            text="A run comes here when any judge flags it. Those that the judges disagree on come first."
          >
            <Link
              href={reviewHref({ catalogue: query.catalogue }, { queue: isFiltered ? undefined : 'all' })}
              className={buttonStyle()}
            >
              {isFiltered ? 'Clear the filters' : 'Show the reviewed ones'}
            </Link>
            {lastDecision}
          </Empty>
        </div>
      )}
    </main>
  );
}
