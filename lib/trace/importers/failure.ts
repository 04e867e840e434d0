import { isObject, type Json } from '../../support/json';

const OPENS_AS_ERROR =
  /^\W{0,5}([\w.]{0,60}(error|exception)\s?(:|$)|error\b|an error occurred|traceback \(|fail(ed|ure)( to\b|:)|(permission|access) denied|unauthori[sz]ed\b|forbidden\b|(http )?[45]\d\d (not found|forbidden|unauthori[sz]ed|bad |internal |too many|service ))/i;

/** Most formats have no flag for a failed call, so the result has to say so itself. */
export function readsAsFailure(value: Json): boolean {
  if (typeof value === 'string') return OPENS_AS_ERROR.test(value);
  if (!isObject(value)) return false;
  const { error, isError, is_error, ok, success, status } = value;
  return (
    Boolean(error) || isError === true || is_error === true || ok === false || success === false || status === 'error'
  );
}
