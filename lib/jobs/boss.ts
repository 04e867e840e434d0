import type PgBoss from 'pg-boss';
import { raise } from '../store/faults';
import { explainPostgres } from '../store/postgres-faults';
import { isStorageFault } from '../support/storage-faults';

const QUEUE = 'trials';

const explained = <T>(work: Promise<T>): Promise<T> => work.catch((cause) => raise(cause, explainPostgres));

/** Carries trials to the workers. It may deliver one twice or lose one with its worker: the trial's row decides. */
export interface Boss {
  send(trials: string[]): Promise<void>;
  take(most: number): Promise<{ job: string; trial: string }[]>;
  finish(job: string): Promise<void>;
  stop(): Promise<void>;
}

export async function openBoss(connectionString: string): Promise<Boss> {
  const { default: Queues } = await import('pg-boss');
  const boss = new Queues({ connectionString, schedule: false, max: 4 });
  boss.on('error', (error) => {
    // An idle connection may drop and do no harm. A fault that lasts is reported by the next query.
    if (!isStorageFault(explainPostgres(error))) console.error(`The queue failed: ${error.message}`);
  });
  await explained(boss.start());
  // `short` keeps one waiting job for each trial. The expiry is above any run.
  const queue: PgBoss.Queue = { name: QUEUE, policy: 'short', retryLimit: 0, expireInHours: 23 };
  await explained(boss.createQueue(QUEUE, queue));
  return {
    send: (trials) =>
      explained(boss.insert(trials.map((trial) => ({ name: QUEUE, data: { trial }, singletonKey: trial })))),
    take: async (batchSize) =>
      (await explained(boss.fetch<{ trial: string }>(QUEUE, { batchSize }))).map(({ id, data }) => ({
        job: id,
        trial: data.trial,
      })),
    finish: async (job) => void (await explained(boss.deleteJob(QUEUE, job))),
    stop: () => boss.stop({ graceful: false, wait: true }),
  };
}
