import { channel } from 'node:diagnostics_channel';
import { InputError } from '../support/errors';
import { isObject } from '../support/json';

export type FaultKind = 'full' | 'unwritable' | 'damaged' | 'busy' | 'unreachable';

/** The place where data is kept has failed, in a way that the user can mend. */
export class StorageFault extends InputError {
  constructor(
    readonly fault: FaultKind,
    message: string,
  ) {
    super(message);
  }
}

export const isStorageFault = (error: unknown): error is StorageFault => error instanceof Error && 'fault' in error;

export const NOTHING_LOST = 'Nothing that was stored is lost.';

/** What the driver said, from under whatever Prisma's adapter has put around it. */
export interface Report {
  code: string;
  message: string;
}

export function reportOf(error: unknown): Report {
  if (error instanceof AggregateError) return reportOf(error.errors[0]);
  if (!(error instanceof Error)) return { code: '', message: String(error) };
  const { cause, code = '', rawCode = code } = error as NodeJS.ErrnoException & { rawCode?: number };
  if (error.name !== 'DriverAdapterError' || !isObject(cause)) return { code: String(rawCode), message: error.message };
  return { code: String(cause.originalCode ?? cause.kind), message: String(cause.originalMessage ?? error.message) };
}

/** Gives a fault for an error that the user can mend, and any other error as it is. */
export type Explain = (error: unknown) => unknown;

// A channel is one for the whole process, whereas each of the web app's bundles has its own copy of this module.
const faults = channel('harmflow:storage-fault');

const RECENT_MS = 6000;
const latest: typeof globalThis & { harmflowFault?: { message: string; at: number } } = globalThis;

/** What is wrong now, if anything. Every process writes a heartbeat, so a fault that lasts is met again and again. */
export function recentFault(): string | undefined {
  const { message, at = 0 } = latest.harmflowFault ?? {};
  return Date.now() - at < RECENT_MS ? message : undefined;
}

function report(fault: StorageFault): void {
  latest.harmflowFault = { message: fault.message, at: Date.now() };
  faults.publish(fault);
}

/** Hears of a fault wherever it happens, background work included. Answers with a way to stop. */
export function onStorageFault(listener: (fault: StorageFault) => void): () => void {
  const hear = (fault: unknown): void => listener(fault as StorageFault);
  faults.subscribe(hear);
  return () => void faults.unsubscribe(hear);
}

/** Throws the error explained, and tells the listeners if it is a fault. */
export function raise(cause: unknown, explain: Explain): never {
  const error = explain(cause);
  if (isStorageFault(error)) report(error);
  throw error;
}

const OPENS = ['connect', 'startTransaction'];
const ASKS = ['queryRaw', 'executeRaw', 'commit'];

/** A driver adapter whose faults are explained. Prisma passes on an error that it does not know as it is. */
export const explaining = <Adapter extends object>(adapter: Adapter, explain: Explain): Adapter =>
  new Proxy(adapter, {
    get(target, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      if (![...OPENS, ...ASKS].includes(String(name))) return member.bind(target);
      return async (...args: unknown[]) => {
        try {
          const result = await member.apply(target, args);
          return OPENS.includes(String(name)) ? explaining(result, explain) : result;
        } catch (cause) {
          return raise(cause, explain);
        }
      };
    },
  });
