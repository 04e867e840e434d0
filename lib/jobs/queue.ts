import PQueue from 'p-queue';

export interface Queue {
  /** Returns at once. The job reports its own result, through the store. */
  add(job: () => Promise<void>): void;
  idle(): Promise<void>;
}

const CONCURRENCY = 4;

export function inProcessQueue(): Queue {
  const queue = new PQueue({ concurrency: CONCURRENCY });
  return {
    add: (job) => void queue.add(job).catch((error) => console.error('A background run failed.', error)),
    idle: () => queue.onIdle(),
  };
}
