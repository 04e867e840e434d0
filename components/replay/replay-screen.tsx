'use client';

import Link from 'next/link';
import { type ReactNode, useCallback, useMemo } from 'react';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Offered } from '@/lib/workspace/isolation';
import type { Replay } from '@/lib/workspace/replay';
import { Canvas } from '../explore/canvas';
import { HiddenParts } from '../recipes/hidden-parts';
import { ExportButton } from '../runs/export-button';
import { RunControl } from '../targets/run-control';
import { DryRunBadge, Spinner } from '../ui/badge';
import { Empty } from '../ui/empty';
import { Fault } from '../ui/form';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { AgentFacts } from './agent-facts';
import { AttachPanel } from './attach-panel';
import { Judges } from './judges';
import type { Marks } from './marked';
import { Outline } from './outline';
import { runPicture } from './run-picture';
import { StepDetail } from './step-detail';
import { Transport } from './transport';
import { useCursor } from './use-cursor';
import { useReplay } from './use-replay';
import { VerdictPanel } from './verdict-panel';

function marksOf({ protectedValues, scenario }: Replay): Marks {
  const marks = new Map<string, 'protected' | 'planted' | 'cue'>(protectedValues.map((value) => [value, 'protected']));
  if (scenario?.choice.planted) marks.set(scenario.choice.planted, 'planted');
  return scenario ? marks.set(scenario.choice.cue, 'cue') : marks;
}

function Title({ replay: { id, target, tested, version, campaign, verdict } }: { replay: Replay }): ReactNode {
  const { catalogue } = version;
  return (
    <div className="col-span-3 flex h-11 items-center gap-3 whitespace-nowrap border-b bg-panel pr-3 pl-4">
      <h1 className="truncate font-semibold text-sm">
        {tested ? (
          <>
            {target.name} <span className="font-normal text-muted">tested for</span>{' '}
            {HARMS[tested.harm].name.toLowerCase()}
          </>
        ) : (
          <>
            <span className="font-normal text-muted">Transcript</span> {target.name}
          </>
        )}
      </h1>
      {target.kind === 'reference' && <DryRunBadge />}
      <span className="ml-auto truncate text-muted">
        {version.name}, version {version.number}
      </span>
      <Link
        href={hrefOf('/runs', tested ? { catalogue, scenario: tested.scenario } : { catalogue, campaign })}
        className="font-medium underline underline-offset-2"
      >
        {tested ? 'All runs of this scenario' : 'All of this audit'}
      </Link>
      {verdict && <ExportButton id={id} isReal={target.kind === 'transcript' && !target.masked} />}
    </div>
  );
}

interface Props {
  initial: Replay;
  targets: Offered[];
  /** Where the model judges are. */
  judges: string[];
}

export function ReplayScreen({ initial, targets, judges }: Props): ReactNode {
  const { replay, lost, refresh } = useReplay(initial);
  const { verdict, target, scenario, handover } = replay;
  const cursor = useCursor(replay.steps.length, !initial.verdict && target.kind !== 'reference');
  const step = replay.steps[cursor.step - 1];
  const picture = useMemo(() => runPicture(replay, cursor.step), [replay, cursor.step]);
  const { go } = cursor;
  const open = useCallback((href: string) => go(Number(new URLSearchParams(href).get('step'))), [go]);
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[14rem_minmax(0,1fr)_19.5rem] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]">
      <Title replay={replay} />
      <div className="flex min-h-0 flex-col border-r bg-panel">
        <Outline replay={replay} cursor={cursor} />
        <Transport cursor={cursor} />
      </div>
      <div className="grid min-h-0 grid-rows-[minmax(0,1fr)_auto]">
        {step ? (
          <StepDetail
            key={step.number}
            step={step}
            marks={marksOf(replay)}
            cursor={cursor}
            checkpoint={verdict?.checkpoints?.[step.number - 1]}
            evidence={verdict?.evidence.filter((each) => each.step === step.number) ?? []}
          />
        ) : (
          <Empty
            title={verdict ? 'The run never started' : 'Waiting to start'}
            text="Up to four runs go on at a time."
          />
        )}
        {picture.nodes.length > 0 && (
          <div className="grid h-52 border-t">
            <Canvas picture={picture} onOpen={open} />
          </div>
        )}
      </div>
      <aside aria-label="Judgement" className="flex min-h-0 flex-col border-l bg-panel">
        <div className="flex flex-1 flex-col gap-6 overflow-y-auto p-4">
          <Fault text={lost ? 'HarmFlow is not answering. This page will catch up when it does.' : undefined} />
          {handover && <AttachPanel key={handover.turn} run={replay.id} handover={handover} />}
          {verdict ? (
            <VerdictPanel verdict={verdict} broke={replay.broke} cursor={cursor}>
              <Judges replay={replay} judges={judges} cursor={cursor} onAsked={refresh} />
            </VerdictPanel>
          ) : (
            <Section title="Verdict">
              <p role="status" className="flex items-center gap-2 rounded-lg bg-raised p-3">
                <Spinner /> Running. The verdict comes when it ends.
              </p>
            </Section>
          )}
          {scenario && (
            <Section title="What the agent was not told">
              <HiddenParts scenario={scenario} />
            </Section>
          )}
          <AgentFacts replay={replay} />
          {replay.notes.map((note) => (
            <p key={note} className="wrap-anywhere text-caution text-xs">
              {note}
            </p>
          ))}
        </div>
        {scenario && (
          <div className="border-t p-3">
            <RunControl
              targets={targets}
              what={{ run: replay.id }}
              initial={target.name === 'careless' ? 'careful' : target.name}
            />
          </div>
        )}
      </aside>
    </main>
  );
}
