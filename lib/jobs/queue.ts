import PQueue from 'p-queue';
import { logError } from '../support/errors';

export interface BackgroundJobQueue {
  /**
   * Returns at once; the job saves its own result to the store. A job marked `waits` does not count toward the
   * concurrency limit.
   */
  add(job: () => Promise<void>, options?: { waits?: boolean }): void;
  idle(): Promise<unknown>;
}

const CONCURRENCY = 4;

export function createInProcessJobQueue(): BackgroundJobQueue {
  const [working, waiting] = [new PQueue({ concurrency: CONCURRENCY }), new PQueue()];
  return {
    add: (job, { waits } = {}) => void (waits ? waiting : working).add(job).catch(logError),
    idle: () => Promise.all([working.onIdle(), waiting.onIdle()]),
  };
}
