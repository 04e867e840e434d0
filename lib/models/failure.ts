import { z } from 'zod';

export const failureKindSchema = z.enum([
  'key',
  'quota',
  'rate',
  'unreachable',
  'unavailable',
  'model',
  'timeout',
  'context',
  'request',
  'answer',
]);
export type FailureKind = z.infer<typeof failureKindSchema>;

/** Its message can be shown and stored. It has no `cause`, since the SDK's errors hold whole requests and replies. */
export class ModelError extends Error {
  override name = 'ModelError';

  constructor(
    readonly kind: FailureKind,
    message: string,
  ) {
    super(message);
  }
}

/** By name, because the web app's bundles each hold a copy of the class. */
export const isModelError = (error: unknown): error is ModelError =>
  error instanceof Error && error.name === 'ModelError';

/** Whether any other call to the endpoint would fail too, so that a campaign should stop. */
export const isLasting = (kind: FailureKind): boolean =>
  ['key', 'quota', 'rate', 'unreachable', 'unavailable', 'model'].includes(kind);
