import { hash } from 'node:crypto';

/** A short hash of a value's JSON. The same content has the same hash on every machine. */
export const hashJson = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 16);
