import type { ZodType } from 'zod';

/** A fault in what the user gave. Its message is shown as it stands, with no stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Checks the name, because each of the web app's bundles holds its own copy of the class. */
export const isInputError = (error: unknown): error is InputError =>
  error instanceof Error && error.name === 'InputError';

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function parseUserInput<T>(schema: ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new InputError(result.error.issues.map((issue) => issue.message).join('\n'));
  return result.data;
}

/** For look-ups that the engine's own invariants guarantee. */
export function assertDefined<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new Error(`Missing ${what}`);
  return value;
}

/** Logs a failure of background work. An error with a known cause, such as a full disk, is logged without its stack. */
export const logError = (error: unknown): void => console.error(isInputError(error) ? getErrorMessage(error) : error);
