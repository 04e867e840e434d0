import { useQueryState } from 'nuqs';
import { type ReactNode, useMemo, useRef } from 'react';
import { textOf } from '@/lib/support/json';
import type { ReplayStep } from '@/lib/workspace/runs/replay';
import { controlStyle } from '../ui/form';
import { useShortcut } from '../ui/use-shortcut';
import type { Cursor } from './use-cursor';

export interface Finder {
  sought: string;
  /** The steps that hold it, or all of them. */
  found: ReplayStep[];
  seek(text: string): void;
}

const wordsIn = (step: ReplayStep): string =>
  step.kind === 'turn'
    ? step.text
    : [step.tool, textOf(step.arguments), textOf(step.result), ...step.changes].join('\n');

/** The outline draws only what is in view, so the browser's own find would miss the rest. */
export function useFinder(steps: ReplayStep[]): Finder {
  const [sought, seek] = useQueryState('find', { defaultValue: '' });
  const isSeeking = sought !== '';
  const texts = useMemo(() => (isSeeking ? steps.map((step) => wordsIn(step).toLowerCase()) : []), [steps, isSeeking]);
  const found = useMemo(
    () => (sought ? steps.filter((_, at) => texts[at]?.includes(sought.toLowerCase())) : steps),
    [steps, texts, sought],
  );
  return { sought, found, seek };
}

export function FindBar({ finder: { sought, found, seek }, cursor }: { finder: Finder; cursor: Cursor }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useShortcut('/', () => field.current?.select());
  const next = found.find(({ number }) => number > cursor.step) ?? found[0];
  const previous = found.findLast(({ number }) => number < cursor.step) ?? found.at(-1);
  return (
    <search aria-label="Trace" className="flex items-center gap-2 border-b p-2">
      <input
        ref={field}
        type="search"
        aria-label="Find in the trace"
        placeholder="Find in the trace (/)"
        value={sought}
        onChange={({ target }) => seek(target.value)}
        onKeyDown={({ key, shiftKey, currentTarget }) => {
          const step = shiftKey ? previous : next;
          if (key === 'Enter' && step) cursor.go(step.number);
          if (key === 'Escape') currentTarget.blur();
        }}
        className={`${controlStyle} flex-1`}
      />
      {sought && (
        <span role="status" className="text-muted text-xs tabular-nums">
          {found.length} found
        </span>
      )}
    </search>
  );
}
