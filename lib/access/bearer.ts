import { isAccessTokenSet, isSameSecret } from './access-token';
import { getSignInRateLimiter } from './attempts';
import { loadSigningSecret } from './secret';

/** Whether the request carries HARMFLOW_TOKEN or, if that is not set, the data folder's secret. */
export async function hasValidBearerToken(headers: Headers): Promise<boolean> {
  const given = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1];
  if (!given) return false;
  // The secret has no rate limit: it is too long to guess, and a limit would let another account lock its owner out.
  return isAccessTokenSet()
    ? !(await getSignInRateLimiter().checkToken(given, headers))
    : isSameSecret(given, loadSigningSecret());
}
