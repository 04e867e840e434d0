import { useSearchParams } from 'next/navigation';
import { useCallback, useEffect, useState } from 'react';
import { useShortcut } from '../ui/use-shortcut';

const PLAY_MS = 1100;

export interface Cursor {
  step: number;
  count: number;
  playing: boolean;
  go(step: number): void;
  hrefTo(step: number): string;
  togglePlay(): void;
}

function withStep(search: string, step: number): string {
  const query = new URLSearchParams(search);
  query.set('step', String(step));
  return `?${query}`;
}

const show = (step: number): void => window.history.replaceState(null, '', withStep(window.location.search, step));

/** The step on show. It lives in the URL, and is `usual` until one is chosen. */
export function useCursor(count: number, usual: number): Cursor {
  const query = useSearchParams();
  const step = Math.max(1, Math.min(Number.parseInt(query.get('step') ?? '', 10) || usual, count));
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

  useShortcut('j, right', () => go(step + 1));
  useShortcut('k, left', () => go(step - 1));

  const togglePlay = (): void => {
    if (step === count) show(1);
    setWantsPlay(!playing);
  };
  return { step, count, playing, go, togglePlay, hrefTo: (next) => withStep(query.toString(), next) };
}
