import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;
/** A turn of the event loop that takes longer than this did other work. */
const IDLE_TURN_MS = 0.5;
const MAX_PAUSE_MS = 30;

let sliceStart = 0;

/**
 * Lets other work run if the caller has had its slice of time. One request takes many turns of the event loop, so the
 * pause lasts until a turn finds nothing to do.
 */
export async function pauseAfterSlice(): Promise<void> {
  const pauseStart = performance.now();
  if (pauseStart - sliceStart < SLICE_MS) return;
  for (let turnStart = pauseStart; ; turnStart = sliceStart) {
    await setImmediate();
    sliceStart = performance.now();
    if (sliceStart - turnStart < IDLE_TURN_MS || sliceStart - pauseStart > MAX_PAUSE_MS) return;
  }
}

/** A computation that yields wherever it may be paused. */
export type Pausable<T> = Generator<void, T, void>;

/** Maps the items, and may pause after each. */
export function* mapPausably<T, R>(items: Iterable<T>, map: (item: T) => R): Pausable<R[]> {
  const results: R[] = [];
  for (const item of items) {
    results.push(map(item));
    yield;
  }
  return results;
}

export function runWithoutPauses<T>(work: Pausable<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** For work that has to be on the web server's thread, since its result is too large to be copied there. */
export async function runInSlices<T>(work: Pausable<T>): Promise<T> {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() - sliceStart >= SLICE_MS) await pauseAfterSlice();
  }
}
