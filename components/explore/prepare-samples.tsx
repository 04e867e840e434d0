'use client';

import { delay } from 'es-toolkit';
import { useEffect } from 'react';
import type { HarmId } from '@/lib/taxonomy/harms';
import { buildHref } from '../ui/href';

/** Someone who only passes through the screen costs the server nothing. */
const START_DELAY_MS = 1500;

async function requestSamples(version: string, harms: string[], signal: AbortSignal): Promise<void> {
  await delay(START_DELAY_MS, { signal });
  for (const harm of harms) {
    const response = await fetch(buildHref('/api/recipes/prepare', { version, harm }), { signal });
    if (!response.ok) return;
  }
}

/** While Explore is open, has the server write each harm's recipes, so that a click on a harm need not wait for them. */
export function HarmSamplePreparer({ version, harms }: { version: string; harms: HarmId[] }): null {
  const list = harms.join();
  useEffect(() => {
    const stopper = new AbortController();
    // If this fails, the click writes them.
    if (list) requestSamples(version, list.split(','), stopper.signal).catch(() => {});
    return () => stopper.abort();
  }, [version, list]);
  return null;
}
