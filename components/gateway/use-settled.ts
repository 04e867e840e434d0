import { useEffect, useState } from 'react';

const SETTLE_MS = 800;

/**
 * False for a moment after `place` changes. The page's lists are live, so a click that was meant for one card could
 * otherwise land on another that has just taken its place.
 */
export function useIsSettled(place: string): boolean {
  const [settled, setSettled] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(place), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [place]);
  return settled === place;
}
