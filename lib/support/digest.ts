import { hash } from 'node:crypto';

/** A stable name for a value: the same content has the same id on every machine. */
export const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 16);
