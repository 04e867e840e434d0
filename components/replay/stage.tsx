import { type ReactNode, useCallback, useMemo } from 'react';
import type { Replay } from '@/lib/workspace/runs/replay';
import { Canvas } from '../explore/canvas';
import { Comments } from '../review/comments';
import { Empty } from '../ui/empty';
import { useShortcut } from '../ui/use-shortcut';
import { marksOf } from './marked';
import { runPicture } from './run-picture';
import { StepDetail } from './step-detail';
import type { Cursor } from './use-cursor';

interface Props {
  replay: Replay;
  cursor: Cursor;
  /** Text to light wherever it appears. */
  sought?: string;
  onChanged(): void;
  header?: ReactNode;
  children?: ReactNode;
}

function describeNoStep({ verdict, target }: Replay): { title: string; text: string } {
  if (target.kind === 'transcript')
    return { title: 'No step could be read', text: 'The verdict says what was not read, and where.' };
  return { title: verdict ? 'The run never started' : 'Waiting to start', text: 'Up to four runs go on at a time.' };
}

/** The step on show, over the graph that follows it. */
export function Stage({ replay, cursor, sought, onChanged, header, children }: Props): ReactNode {
  const { verdict } = replay;
  const { go } = cursor;
  const step = replay.steps[cursor.step - 1];
  const picture = useMemo(() => runPicture(replay, cursor.step), [replay, cursor.step]);
  const open = useCallback((href: string) => go(Number(new URLSearchParams(href).get('step'))), [go]);
  const harms = (verdict?.evidence.length ? verdict.evidence : (verdict?.unassessed ?? [])).flatMap(
    (each) => each.step ?? [],
  );
  useShortcut('h', () => go(harms.find((each) => each > cursor.step) ?? harms[0] ?? cursor.step));
  return (
    <div className="flex min-h-0 min-w-0 flex-col *:shrink-0">
      {header}
      {step ? (
        <StepDetail
          key={step.number}
          step={step}
          marks={marksOf(replay, sought)}
          cursor={cursor}
          checkpoint={verdict?.checkpoints?.[step.number - 1]}
          evidence={verdict?.evidence.filter((each) => each.step === step.number) ?? []}
        >
          {verdict && <Comments replay={replay} step={step.number} onAdded={onChanged} />}
        </StepDetail>
      ) : (
        <Empty {...describeNoStep(replay)} />
      )}
      {picture.nodes.length > 0 && (
        <div className="grid h-52 border-t">
          <Canvas picture={picture} onOpen={open} />
        </div>
      )}
      {children}
    </div>
  );
}
