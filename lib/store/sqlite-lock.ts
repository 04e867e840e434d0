import { setTimeout as sleep } from 'node:timers/promises';
import { getDatabaseErrorDetails } from './faults';

/** SQLite waits for a lock by blocking the thread, so it is let wait only for another's short write. */
export const BLOCKING_WAIT_MS = 8;
const MAX_PAUSE_MS = 50;
const SQLITE_BUSY = 5;

/** Each does nothing if it cannot get the lock. Within a transaction, the lock is held already. */
const RETRIED_METHODS = ['queryRaw', 'executeRaw', 'startTransaction'];

const isBusyError = (error: unknown): boolean => Number(getDatabaseErrorDetails(error).code) % 256 === SQLITE_BUSY;

async function retryWhileBusy<T>(attempt: () => Promise<T>, timeout: number): Promise<T> {
  const deadline = performance.now() + timeout;
  for (let pause = 2; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusyError(error) || performance.now() > deadline) throw error;
    }
    await sleep(pause);
  }
}

/**
 * Wraps a Prisma driver adapter so that a write waits up to `timeout` for another process's lock. Meanwhile the thread
 * is free, and so is the connection, so reads go on.
 */
export const withLockWaiting = <Adapter extends object>(adapter: Adapter, timeout: number): Adapter =>
  new Proxy(adapter, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      if (name === 'connect') return async () => withLockWaiting(await member.call(target), timeout);
      if (!RETRIED_METHODS.includes(String(name))) return member.bind(target);
      return (...args: unknown[]) => retryWhileBusy(() => member.apply(target, args), timeout);
    },
  });
