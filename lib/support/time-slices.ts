import { channel } from 'node:diagnostics_channel';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';

const SLICE_MS = 4;
const MAX_PAUSE_MS = 100;

const requestStarts = channel('http.server.request.start');
let sliceStart = 0;

/**
 * Lets other work run if the caller has had its slice of time. A request takes dozens of turns of the event loop, and
 * would wait for a slice at each. So one that arrives during the pause is given time to finish.
 */
export async function pauseAfterSlice(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  const answers: Promise<unknown>[] = [];
  const onRequest = (message: unknown): void =>
    void answers.push(once((message as { response: ServerResponse }).response, 'close').catch(() => {}));
  requestStarts.subscribe(onRequest);
  await setImmediate();
  requestStarts.unsubscribe(onRequest);
  if (answers.length > 0) await Promise.race([Promise.all(answers), sleep(MAX_PAUSE_MS)]);
  sliceStart = performance.now();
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
