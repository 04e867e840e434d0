import { clamp } from 'es-toolkit';
import { useSearchParams } from 'next/navigation';
import { createSerializer, parseAsInteger, useQueryState } from 'nuqs';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { useShortcut } from '../ui/use-shortcut';

const PLAYBACK_INTERVAL_MS = 1100;

export interface ReplayCursor {
  step: number;
  count: number;
  playing: boolean;
  go(step: number): void;
  /** Follows a reference to a step. Unlike `go`, it adds to the browser's history, so that Back returns. */
  jump(step: number): void;
  hrefTo(step: number): string;
  togglePlay(): void;
}

const withStep = createSerializer({ step: parseAsInteger });

/** Tracks the current step in the URL. It is `defaultStep` until the user chooses one. */
export function useReplayCursor(count: number, defaultStep: number): ReplayCursor {
  // Without the step, so that the URL catching up with a move does not draw the replay a second time.
  const query = withStep(useSearchParams(), { step: null });
  const [chosen, show] = useQueryState('step', parseAsInteger);
  // A run may have no steps yet.
  const last = Math.max(count, 1);
  const step = clamp(chosen || defaultStep, 1, last);
  const [wantsPlay, setWantsPlay] = useState(false);
  const playing = wantsPlay && step < count;

  const go = useCallback(
    (next: number) => {
      setWantsPlay(false);
      show(clamp(next, 1, last));
    },
    [last, show],
  );

  const hrefTo = useCallback((next: number) => withStep(query, { step: next }), [query]);

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => show(step + 1), PLAYBACK_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [playing, step, show]);

  useShortcut('j, right', () => go(step + 1));
  useShortcut('k, left', () => go(step - 1));

  return useMemo(() => {
    const jump = (next: number): void => {
      setWantsPlay(false);
      show(clamp(next, 1, last), { history: next === step ? 'replace' : 'push' });
    };
    const togglePlay = (): void => {
      if (step === count) show(1);
      setWantsPlay(!playing);
    };
    return { step, count, playing, go, jump, togglePlay, hrefTo };
  }, [step, count, last, playing, go, show, hrefTo]);
}
