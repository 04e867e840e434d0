import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { InputError, isInputError } from '../support/errors';
import { describeSystemError } from '../support/files';
import { describeSizeOverLimit } from './limits';

/** Turns a system error into an `InputError` that names the file. */
export function withFileErrors<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(`${name}: ${describeSystemError(cause)}.`, { cause });
  }
}

/** A pipe or a device states no size, so it is read only as far as the limit. */
export function readFileWithinLimit(path: string, limit: number): Buffer {
  const tooLarge = (): never => {
    throw new InputError(`${path}: the file is ${describeSizeOverLimit(limit)}.`);
  };
  const file = openSync(path, 'r');
  try {
    const stats = fstatSync(file);
    if (stats.isFile()) return stats.size > limit ? tooLarge() : readFileSync(file);
    const buffer = Buffer.allocUnsafe(limit + 1);
    for (let size = 0; size <= limit; ) {
      const count = readSync(file, buffer, size, buffer.length - size, null);
      if (count === 0) return buffer.subarray(0, size);
      size += count;
    }
    return tooLarge();
  } finally {
    closeSync(file);
  }
}
