import { RecipeRejection } from './recipe';

/** For `catch`: returns a `RecipeRejection` as a value, and throws any other error again. */
export function catchRecipeRejection(error: unknown): RecipeRejection {
  if (error instanceof RecipeRejection) return error;
  throw error;
}

/** The reason for which the work is rejected, or nothing if it succeeds. */
export const findRejectionReason = (work: Promise<unknown>): Promise<string | undefined> =>
  work.then(
    () => undefined,
    (error) => catchRecipeRejection(error).message,
  );
