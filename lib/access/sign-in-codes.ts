import { isAccessTokenSet } from './access-token';
import { issueSignInPass, isValidSignInPass, revokeSignInPass } from './passes';
import { OWNER_PEER, readPeerAccount, UNKNOWN_PEER } from './peer';
import { SIGN_IN_PATH, type SignInRefusal } from './sign-in';

const CODE_LIFETIME_SECONDS = 24 * 60 * 60;

/** The address that signs a browser in. A path that is added to it is where the browser goes next. */
export const createSignInUrl = (origin: string): string =>
  isAccessTokenSet() ? origin : `${origin}${SIGN_IN_PATH}/${issueSignInPass('code', CODE_LIFETIME_SECONDS)}`;

/**
 * Returns why the code is refused, if it is. Other OS accounts may see a code in a log or in a browser's arguments, so
 * they are refused. If the caller's account is unknown, the code works only once.
 */
export function redeemSignInCode(code: string, headers: Headers): SignInRefusal | undefined {
  const peer = readPeerAccount(headers);
  if (peer !== OWNER_PEER && peer !== UNKNOWN_PEER) return 'account';
  if (!isValidSignInPass('code', code)) return 'stale';
  if (peer === UNKNOWN_PEER) revokeSignInPass('code', code);
  return undefined;
}
