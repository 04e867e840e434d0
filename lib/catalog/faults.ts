import type { ZodError, ZodSafeParseResult, ZodType, z } from 'zod';

// More faults than this in one file are mostly the first one over again.
const MOST_FAULTS = 5;
const LONGEST_FAULT = 400;

const EARLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** `safeParse` that stops at a fault. Otherwise a list of a million wrong items makes a million issues. */
export const check = <T>(schema: ZodType<T>, value: unknown): ZodSafeParseResult<T> => schema.safeParse(value, EARLY);

export const faultsOf = (place: string, error: ZodError): string =>
  error.issues
    .slice(0, MOST_FAULTS)
    .map((issue) => `${[place, ...issue.path].filter((part) => part !== '').join('.')}: ${issue.message}`)
    .map((fault) => (fault.length > LONGEST_FAULT ? `${fault.slice(0, LONGEST_FAULT)}…` : fault))
    .join('; ');
