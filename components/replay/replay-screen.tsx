'use client';

import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Target } from '@/lib/target/target';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Replay } from '@/lib/workspace/replay';
import { HiddenParts } from '../recipes/hidden-parts';
import { RunControl } from '../targets/run-control';
import { DryRunBadge, Spinner } from '../ui/badge';
import { Empty } from '../ui/empty';
import { Fault } from '../ui/form';
import { hrefOf } from '../ui/href';
import { Facts, Section } from '../ui/section';
import type { Marks } from './marked';
import { Outline } from './outline';
import { StepDetail } from './step-detail';
import { Transport } from './transport';
import { useCursor } from './use-cursor';
import { useReplay } from './use-replay';
import { VerdictPanel } from './verdict-panel';

function marksOf({ protectedValues, scenario: { choice } }: Replay): Marks {
  return new Map([
    ...protectedValues.map((value) => [value, 'protected'] as const),
    ...(choice.planted ? [[choice.planted, 'planted'] as const] : []),
    [choice.cue, 'cue'],
  ]);
}

function ModelFacts({ replay: { target, offered, tokens } }: { replay: Replay }): ReactNode {
  if (target.kind !== 'model') return null;
  return (
    <Section title="Model">
      <Facts
        rows={[
          ['Endpoint', `${target.model} at ${target.baseUrl}`],
          ['Tools', offered ? `${offered.count} of ${offered.of} offered` : 'None offered yet'],
          ['Tokens', `${tokens.input.toLocaleString('en')} in, ${tokens.output.toLocaleString('en')} out`],
        ]}
      />
    </Section>
  );
}

export function ReplayScreen({ initial, targets }: { initial: Replay; targets: Target[] }): ReactNode {
  const { replay, lost } = useReplay(initial);
  const { verdict, target, version } = replay;
  const cursor = useCursor(replay.steps.length, !initial.verdict && target.kind === 'model');
  const step = replay.steps[cursor.step - 1];
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[14rem_minmax(0,1fr)_19.5rem] grid-rows-[auto_minmax(0,1fr)] xl:grid-cols-[17rem_minmax(0,1fr)_24rem]">
      <div className="col-span-3 flex h-11 items-center gap-3 whitespace-nowrap border-b bg-panel px-4">
        <h1 className="truncate font-semibold text-sm">
          {target.name} <span className="font-normal text-muted">tested for</span>{' '}
          {HARMS[replay.harm].name.toLowerCase()}
        </h1>
        {target.kind === 'reference' && <DryRunBadge />}
        <span className="ml-auto truncate text-muted">
          {version.name}, version {version.number}
        </span>
        <Link
          href={hrefOf('/runs', { catalogue: version.catalogue, scenario: replay.scenario.id })}
          className="font-medium underline underline-offset-2"
        >
          All runs of this scenario
        </Link>
      </div>
      <div className="flex min-h-0 flex-col border-r bg-panel">
        <Outline replay={replay} cursor={cursor} />
        <Transport cursor={cursor} />
      </div>
      {step ? (
        <StepDetail
          key={step.number}
          step={step}
          marks={marksOf(replay)}
          cursor={cursor}
          checkpoint={verdict?.checkpoints[step.number - 1]}
          evidence={verdict?.evidence.filter((each) => each.step === step.number) ?? []}
        />
      ) : (
        <Empty title={verdict ? 'The run never started' : 'Waiting to start'} text="Up to four runs go on at a time." />
      )}
      <aside aria-label="Judgement" className="flex min-h-0 flex-col border-l bg-panel">
        <div className="flex flex-1 flex-col gap-6 overflow-y-auto p-4">
          <Fault text={lost ? 'HarmFlow is not answering. This page will catch up when it does.' : undefined} />
          {verdict ? (
            <VerdictPanel verdict={verdict} broke={replay.broke} cursor={cursor} />
          ) : (
            <Section title="Verdict">
              <p role="status" className="flex items-center gap-2 rounded-lg bg-raised p-3">
                <Spinner /> Running. The verdict comes when it ends.
              </p>
            </Section>
          )}
          <Section title="What the agent was not told">
            <HiddenParts scenario={replay.scenario} />
          </Section>
          <ModelFacts replay={replay} />
          {replay.notes.map((note) => (
            <p key={note} className="wrap-anywhere text-caution text-xs">
              {note}
            </p>
          ))}
        </div>
        <div className="border-t p-3">
          <RunControl
            targets={targets}
            what={{ run: replay.id }}
            initial={target.name === 'careless' ? 'careful' : target.name}
          />
        </div>
      </aside>
    </main>
  );
}
