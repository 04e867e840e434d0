import PQueue from 'p-queue';
import { logError } from '../support/errors';

export interface Queue {
  /** Returns at once. The job reports its own result, through the store. One that mostly `waits` takes no turn. */
  add(job: () => Promise<void>, options?: { waits?: boolean }): void;
  idle(): Promise<unknown>;
}

const CONCURRENCY = 4;

export function inProcessQueue(): Queue {
  const [working, waiting] = [new PQueue({ concurrency: CONCURRENCY }), new PQueue()];
  return {
    add: (job, { waits } = {}) => void (waits ? waiting : working).add(job).catch(logError),
    idle: () => Promise.all([working.onIdle(), waiting.onIdle()]),
  };
}
