import { useSearchParams } from 'next/navigation';
import { useCallback, useEffect, useState } from 'react';

const PLAY_MS = 1100;
const KEYS: Record<string, number> = { j: 1, ArrowRight: 1, k: -1, ArrowLeft: -1 };

export interface Cursor {
  step: number;
  count: number;
  playing: boolean;
  go(step: number): void;
  togglePlay(): void;
}

const show = (step: number): void => window.history.replaceState(null, '', `?step=${step}`);

/** The step on show. It lives in the URL, and until one is chosen a live run is followed at its newest. */
export function useCursor(count: number, follow: boolean): Cursor {
  const chosen = Number.parseInt(useSearchParams().get('step') ?? '', 10);
  const step = Math.max(1, Math.min(chosen || (follow ? count : 1), count));
  const [wantsPlay, setWantsPlay] = useState(false);
  const playing = wantsPlay && step < count;

  const go = useCallback(
    (next: number) => {
      setWantsPlay(false);
      show(Math.max(1, Math.min(next, count)));
    },
    [count],
  );

  useEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => show(step + 1), PLAY_MS);
    return () => clearTimeout(timer);
  }, [playing, step]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const move = KEYS[event.key];
      const typing = event.target instanceof Element && event.target.closest('input, select, textarea, dialog');
      if (move && !typing && !event.metaKey && !event.ctrlKey && !event.altKey) go(step + move);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [go, step]);

  const togglePlay = (): void => {
    if (step === count) show(1);
    setWantsPlay(!playing);
  };
  return { step, count, playing, go, togglePlay };
}
