import { moreThan } from '../../catalog/limits';
import { InputError } from '../../support/errors';

/** Lines, items or samples, whether or not they can be read. */
export const MAX_RECORDS = 100_000;
/** Turns and calls in one transcript. */
export const MAX_STEPS = 10_000;
/** Messages, blocks or calls in one list. Each that cannot be read is noted, so they cost memory even then. */
export const MAX_PARTS = 100_000;
/** Parts of one transcript that are listed as unread. The last entry counts the rest. */
export const MAX_UNREAD = 50;

export function checkRecords(file: string, count: number): void {
  if (count > MAX_RECORDS) throw new InputError(`${file}: it holds ${moreThan(MAX_RECORDS, 'records')}. Split it up.`);
}
