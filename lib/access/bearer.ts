import { sharedAttempts } from './attempts';
import { isLocked, isSameSecret } from './lock';
import { loadSecret } from './secret';

/** Whether a script has sent the token or, where there is none, the data folder's secret. */
export async function isBearer(headers: Headers): Promise<boolean> {
  const given = headers.get('authorization')?.match(/^Bearer (.+)$/i)?.[1];
  if (!given) return false;
  // The secret is too long to guess, and a limit would only let another account shut its owner out.
  return isLocked() ? !(await sharedAttempts().refusalOf(given, headers)) : isSameSecret(given, loadSecret());
}
