import type { ZodError, ZodSafeParseResult, ZodType, z } from 'zod';

// Further issues in one file mostly repeat the first.
const MAX_ISSUES = 5;
const MAX_ISSUE_LENGTH = 400;

const ABORT_EARLY: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** With a plain `safeParse`, a list of a million wrong items makes a million issues. */
export const safeParseUntilFirstIssue = <T>(schema: ZodType<T>, value: unknown): ZodSafeParseResult<T> =>
  schema.safeParse(value, ABORT_EARLY);

export const formatZodIssues = (place: string, error: ZodError): string =>
  error.issues
    .slice(0, MAX_ISSUES)
    .map((issue) => `${[place, ...issue.path].filter((part) => part !== '').join('.')}: ${issue.message}`)
    .map((fault) => (fault.length > MAX_ISSUE_LENGTH ? `${fault.slice(0, MAX_ISSUE_LENGTH)}…` : fault))
    .join('; ');
