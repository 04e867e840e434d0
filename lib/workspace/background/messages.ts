import { InputError, isInputError } from '../../support/errors';
import type { WorkProgress } from '../../support/progress';
import { isStorageFault, StorageFault, type StorageFaultKind } from '../../support/storage-faults';

/** Copying an error between processes loses its class, by which callers tell bad input from a defect. */
export interface CopiedError {
  message: string;
  stack?: string;
  isInput: boolean;
  fault?: StorageFaultKind;
}

export type ServerMessage = { id: number; task: string; args: unknown[] } | 'stop';

export type ChildMessage =
  | { id: number; progress: WorkProgress }
  | { id: number; result: unknown }
  | { id: number; error: CopiedError }
  | { fault: CopiedError };

export function copyError(error: unknown): CopiedError {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  return { message, stack, isInput: isInputError(error), fault: isStorageFault(error) ? error.fault : undefined };
}

export function restoreError({ message, stack, isInput, fault }: CopiedError): Error {
  const error = fault ? new StorageFault(fault, message) : new (isInput ? InputError : Error)(message);
  return Object.assign(error, { stack });
}
