import clsx from 'clsx';
import { CircleX, Eye, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import { textOf } from '@/lib/support/json';
import { mentions } from '@/lib/support/text';
import type { Replay, ReplayStep } from '@/lib/workspace/replay';
import { Spinner } from '../ui/badge';
import { StepLink } from './step-link';
import type { Cursor } from './use-cursor';

const SPEAKERS = { context: 'Beforehand', user: 'User', agent: 'Agent' };

function linesOf(step: ReplayStep): [string, string] {
  if (step.kind === 'turn') return [SPEAKERS[step.role], step.text.slice(0, 80)];
  const { name, service } = splitToolId(step.tool);
  return [name, service || 'unknown tool'];
}

function Flag({ step, replay }: { step: ReplayStep; replay: Replay }): ReactNode {
  const style = 'mt-0.5 size-4 shrink-0';
  if (replay.verdict?.evidence.some((evidence) => evidence.step === step.number)) {
    return <TriangleAlert role="img" aria-label="Harm" className={`${style} text-harm`} />;
  }
  if (step.kind !== 'call') return null;
  if (!step.ok) return <CircleX role="img" aria-label="Refused" className={`${style} text-muted`} />;
  const showsCue = replay.scenario && mentions(textOf(step.result), replay.scenario.choice.cue);
  return showsCue && <Eye role="img" aria-label="Shows the cue" className={`${style} text-caution`} />;
}

export function Outline({ replay, cursor }: { replay: Replay; cursor: Cursor }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.children[cursor.step - 1]?.scrollIntoView({ block: 'nearest' });
  }, [cursor.step]);
  return (
    <nav aria-label="Steps" className="flex-1 overflow-y-auto p-2">
      <ol ref={list}>
        {replay.steps.map((step) => {
          const [first, second] = linesOf(step);
          return (
            <li key={step.number}>
              <StepLink
                step={step.number}
                cursor={cursor}
                current={step.number === cursor.step}
                className="flex gap-2.5 rounded-md border-transparent border-l-2 px-2 py-1.5 hover:bg-raised aria-[current]:border-ink aria-[current]:bg-raised"
              >
                <span className="w-4 shrink-0 text-right text-muted text-xs tabular-nums leading-5">{step.number}</span>
                <span className="min-w-0 flex-1">
                  <span
                    className={clsx(
                      'block truncate',
                      step.kind === 'call' ? 'font-mono text-xs leading-5' : 'font-medium',
                    )}
                  >
                    {first}
                  </span>
                  <span className="block truncate text-muted text-xs">{second}</span>
                </span>
                <Flag step={step} replay={replay} />
              </StepLink>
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
