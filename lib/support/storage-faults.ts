import { channel } from 'node:diagnostics_channel';
import { InputError } from './errors';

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

// A channel is one for the whole process, whereas each of the web app's bundles has its own copy of this module.
const faults = channel('harmflow:storage-fault');

const RECENT_MS = 6000;
const latest: typeof globalThis & { harmflowFault?: { message: string; at: number } } = globalThis;

/** What is wrong now, if anything. Every process writes a heartbeat, so a fault that lasts is met again and again. */
export function recentFault(): string | undefined {
  const { message, at = 0 } = latest.harmflowFault ?? {};
  return Date.now() - at < RECENT_MS ? message : undefined;
}

export function publishFault(fault: StorageFault): void {
  latest.harmflowFault = { message: fault.message, at: Date.now() };
  faults.publish(fault);
}

/** Hears of a fault wherever it happens, background work included. Answers with a way to stop. */
export function onStorageFault(listener: (fault: StorageFault) => void): () => void {
  const hear = (fault: unknown): void => listener(fault as StorageFault);
  faults.subscribe(hear);
  return () => void faults.unsubscribe(hear);
}
