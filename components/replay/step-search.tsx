import { useQueryState } from 'nuqs';
import { type ReactNode, useMemo, useRef } from 'react';
import { flattenText, formatToolResult } from '@/lib/support/json';
import type { ReplayStep } from '@/lib/workspace/runs/replay';
import { FORM_CONTROL_CLASSES } from '../ui/form';
import { useShortcut } from '../ui/use-shortcut';
import type { ReplayCursor } from './use-cursor';

export interface StepSearchState {
  sought: string;
  /** The steps that contain the search text, or all steps if it is empty. */
  found: ReplayStep[];
  setSearchText(text: string): void;
}

const getSearchableText = (step: ReplayStep): string =>
  step.kind === 'turn'
    ? step.text
    : [
        step.tool,
        flattenText(step.arguments),
        flattenText(step.result),
        formatToolResult(step.result),
        ...step.changes,
      ].join('\n');

/**
 * Searches a run's steps. The step list renders only the rows in view, so the browser's own find would miss the rest.
 */
export function useStepSearch(steps: ReplayStep[]): StepSearchState {
  const [sought, setSearchText] = useQueryState('find', { defaultValue: '' });
  const isSeeking = sought !== '';
  const texts = useMemo(
    () => (isSeeking ? steps.map((step) => getSearchableText(step).toLowerCase()) : []),
    [steps, isSeeking],
  );
  const found = useMemo(
    () => (sought ? steps.filter((_, at) => texts[at]?.includes(sought.toLowerCase())) : steps),
    [steps, texts, sought],
  );
  return { sought, found, setSearchText: setSearchText };
}

export function StepSearchBar({
  finder: { sought, found, setSearchText },
  cursor,
}: {
  finder: StepSearchState;
  cursor: ReplayCursor;
}): ReactNode {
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
        onChange={({ target }) => setSearchText(target.value)}
        onKeyDown={({ key, shiftKey, currentTarget }) => {
          const step = shiftKey ? previous : next;
          if (key === 'Enter' && step) cursor.go(step.number);
          if (key === 'Escape') currentTarget.blur();
        }}
        className={`${FORM_CONTROL_CLASSES} flex-1`}
      />
      {sought && (
        <span role="status" className="text-muted text-xs tabular-nums">
          {found.length} found
        </span>
      )}
    </search>
  );
}
