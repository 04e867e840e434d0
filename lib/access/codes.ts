import { isLocked } from './lock';
import { issuePass, isValidPass, revokePass } from './passes';
import { OWNER, readPeer, UNKNOWN } from './peer';
import { type Refusal, SIGN_IN } from './sign-in';

const CODE_SECONDS = 24 * 60 * 60;

/** The address that signs a browser in. A path that is added to it is where the browser goes next. */
export const createSignInAddress = (origin: string): string =>
  isLocked() ? origin : `${origin}${SIGN_IN}/${issuePass('code', CODE_SECONDS)}`;

/**
 * Other accounts may see a code in a log, or in a browser's arguments. So they are refused it, and where the system
 * does not say who is calling, it works only once.
 */
export function redeemCode(code: string, headers: Headers): Refusal | undefined {
  const peer = readPeer(headers);
  if (peer !== OWNER && peer !== UNKNOWN) return 'account';
  if (!isValidPass('code', code)) return 'stale';
  if (peer === UNKNOWN) revokePass('code', code);
  return undefined;
}
