import { AsyncLocalStorage } from 'node:async_hooks';

/** What a long piece of work is doing now and, where that can be counted, how far it has got. */
export interface WorkProgress {
  label: string;
  done?: number;
  total?: number;
}

const listeners = new AsyncLocalStorage<(progress: WorkProgress) => void>();

export const runWithProgressListener = <T>(listener: (progress: WorkProgress) => void, work: () => T): T =>
  listeners.run(listener, work);

/** Does nothing where nobody listens, as on the command line. */
export const reportProgress = (progress: WorkProgress): void => listeners.getStore()?.(progress);
