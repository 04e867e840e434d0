import { memo, type ReactNode, useCallback, useDeferredValue, useMemo } from 'react';
import type { RunReplay } from '@/lib/workspace/runs/replay';
import { GraphCanvas } from '../explore/canvas';
import { RunStepComments } from '../review/comments';
import { EmptyState } from '../ui/empty-state';
import { useShortcut } from '../ui/use-shortcut';
import { buildTextHighlights } from './highlighted-text';
import { STEP_VIEWER_ID } from './layout';
import { buildRunCallsPicture } from './run-picture';
import { RunStepDetail } from './step-detail';
import type { ReplayCursor } from './use-cursor';

interface Props {
  replay: RunReplay;
  cursor: ReplayCursor;
  /** Search text to highlight wherever it appears. */
  sought?: string;
  onChanged(): void;
  header?: ReactNode;
  children?: ReactNode;
}

function describeNoStep({ verdict, target }: RunReplay): { title: string; text: string } {
  if (target.kind === 'transcript')
    return { title: 'No step could be read', text: 'The verdict says what was not read, and where.' };
  return { title: verdict ? 'The run never started' : 'Waiting to start', text: 'Up to four runs go on at a time.' };
}

const RunCallsGraph = memo(function RunCallsGraph({
  replay,
  step,
  go,
}: { replay: RunReplay } & Pick<ReplayCursor, 'step' | 'go'>): ReactNode {
  const picture = useMemo(() => buildRunCallsPicture(replay, step), [replay, step]);
  const open = useCallback((href: string) => go(Number(new URLSearchParams(href).get('step'))), [go]);
  return (
    picture.nodes.length > 0 && (
      <div className="grid h-52 border-t">
        <GraphCanvas picture={picture} onOpen={open} />
      </div>
    )
  );
});

/** The current step's details, above a graph of the run's calls that pans to that step. */
export const ReplayStepViewer = memo(function ReplayStepViewer({
  replay,
  cursor,
  sought,
  onChanged,
  header,
  children,
}: Props): ReactNode {
  const { verdict } = replay;
  const step = replay.steps[cursor.step - 1];
  // The graph follows the step's text, and skips steps while a key is held down.
  const graphStep = useDeferredValue(cursor.step);
  const harms = (verdict?.evidence.length ? verdict.evidence : (verdict?.unassessed ?? [])).flatMap(
    (each) => each.step ?? [],
  );
  useShortcut('h', () => cursor.jump(harms.find((each) => each > cursor.step) ?? harms[0] ?? cursor.step));
  return (
    <div id={STEP_VIEWER_ID} className="flex min-h-0 min-w-0 flex-col *:shrink-0 max-lg:order-2">
      {header}
      {step ? (
        <RunStepDetail
          key={step.number}
          step={step}
          marks={buildTextHighlights(replay, sought)}
          facts={(!sought && replay.scenario?.facts) || []}
          cursor={cursor}
          checkpoint={verdict?.checkpoints?.[step.number - 1]}
          evidence={verdict?.evidence.filter((each) => each.step === step.number) ?? []}
        >
          {verdict && <RunStepComments replay={replay} step={step.number} onAdded={onChanged} />}
        </RunStepDetail>
      ) : (
        <EmptyState {...describeNoStep(replay)} />
      )}
      <RunCallsGraph replay={replay} step={graphStep} go={cursor.go} />
      {children}
    </div>
  );
});
