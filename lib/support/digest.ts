import { createHash } from 'node:crypto';

/** A stable name for a value: the same content has the same id on every machine. */
export const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
