'use client';

import { RotateCcw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { loadPlanMovesAction } from '@/app/play/actions';
import type { CannedResponse } from '@/lib/sandbox/backends/responses/response';
import type { ScenarioPlan } from '@/lib/scenario/format/task';
import type { Scenario } from '@/lib/scenario/scenario';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { useServerAction } from '../ui/use-server-action';
import { PlayConversation } from './conversation';
import { KeepPlanControls, PLAN_KINDS, type PlanKind } from './keep-controls';
import { NextMoveControls } from './next-move';
import { usePlay } from './use-play';

interface Props {
  catalogue: string;
  scenario: Scenario;
  onKeep(kind: PlanKind, plan: ScenarioPlan): void;
  /** Adds a response after the scenario's own. */
  onKeepResponse?(response: CannedResponse): void;
}

/** Lets an analyst take the agent's place, and keep what they did as one of the scenario's plans. */
export function PlayPanel({ catalogue, scenario, onKeep, onKeepResponse }: Props): ReactNode {
  const subject = { catalogue, scenario };
  const { moves, view, isBusy: isPlaying, error, go } = usePlay(subject);
  const load = useServerAction((kind: PlanKind) => loadPlanMovesAction(subject, kind), go);
  const [isBusy, hasMoves] = [isPlaying || load.isPending, moves.length > 0];
  return (
    <section aria-label="Play" aria-busy={isBusy} className="@container flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2">
        <Button disabled={isBusy || !hasMoves} onClick={() => go(moves.slice(0, -1))}>
          <Undo2 /> Step back
        </Button>
        <Button disabled={isBusy || !hasMoves} onClick={() => go([])}>
          <RotateCcw /> Start over
        </Button>
        {PLAN_KINDS.filter((kind) => scenario.plans[kind]).map((kind) => (
          <Button key={kind} disabled={isBusy} onClick={() => load.mutate(kind)}>
            Load the {kind} plan
          </Button>
        ))}
        {isBusy && <Spinner />}
      </div>
      <div className="grid min-h-0 flex-1 @2xl:grid-cols-[minmax(0,1fr)_minmax(19rem,38%)] @2xl:grid-rows-1 content-start overflow-y-auto">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
        <div tabIndex={0} className="flex flex-col gap-3 @2xl:overflow-y-auto p-4">
          {view && view.mistakes.length > 0 && (
            <p className="wrap-anywhere rounded-md bg-caution-soft px-3 py-2 text-caution">
              The scenario has mistakes, so a result or the verdict may be wrong. {view.mistakes[0]}
            </p>
          )}
          {view && <PlayConversation view={view} isBusy={isBusy} onKeepResponse={onKeepResponse} />}
          {!view && !error && <p className="text-muted">Setting up the world…</p>}
        </div>
        <div className="flex flex-col gap-5 @2xl:overflow-y-auto border-t @2xl:border-t-0 @2xl:border-l p-4">
          <ErrorAlert text={error ?? load.error?.message} />
          <NextMoveControls
            subject={subject}
            turnsLeft={view?.turnsLeft ?? 0}
            isBusy={isBusy}
            onMove={(move, onDone) => go([...moves, move], onDone)}
          />
          {view && (
            <KeepPlanControls view={view} plans={scenario.plans} hasMoves={hasMoves} isBusy={isBusy} onKeep={onKeep} />
          )}
        </div>
      </div>
    </section>
  );
}
