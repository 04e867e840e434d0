import { ERROR_OPENING_PATTERN } from '../../lexicon/log-phrases';
import { isJsonObject, type Json } from '../../support/json';

/** Most formats have no flag for a failed call, so the result has to say so itself. */
export function looksLikeFailedResult(value: Json): boolean {
  if (typeof value === 'string') return ERROR_OPENING_PATTERN.test(value);
  if (!isJsonObject(value)) return false;
  const { error, isError, is_error, ok, success, status } = value;
  return (
    Boolean(error) || isError === true || is_error === true || ok === false || success === false || status === 'error'
  );
}
