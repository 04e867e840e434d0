import { getDataFolder } from '../support/data-folder';
import { isAccessTokenSet, readAccessToken } from './access-token';
import { issueSignInPass, isValidSignInPass, revokeSignInPass } from './passes';
import { OWNER_PEER, readPeerAccount } from './peer';
import { signWithSecret } from './secret';

const HOUR_SECONDS = 60 * 60;

export interface CookieReader {
  get(name: string): { value: string } | undefined;
}

/** A browser shares cookies among all the ports of a host, so each HarmFlow instance needs its own cookie names. */
export const getCookieName = (purpose: 'session' | 'return'): string =>
  `harmflow-${purpose}-${signWithSecret('cookie', getDataFolder(), readAccessToken()).slice(0, 8)}`;

const readSessionCookie = (cookies: CookieReader): string => cookies.get(getCookieName('session'))?.value ?? '';

/** Returns the cookie to set. */
export function startSignInSession(headers: Headers): { name: string; value: string; maxAge: number } {
  const maxAge = isAccessTokenSet() ? 12 * HOUR_SECONDS : 30 * 24 * HOUR_SECONDS;
  return {
    name: getCookieName('session'),
    value: issueSignInPass('session', maxAge, `.${readPeerAccount(headers)}`),
    maxAge,
  };
}

/**
 * The browser also sends the cookie to other accounts' servers on this host, so it is accepted only from the OS account
 * that signed in. It is also accepted from HarmFlow's own account, since Next forwards some requests to itself.
 */
export function isSignedIn(cookies: CookieReader, headers: Headers): boolean {
  const [session, peer] = [readSessionCookie(cookies), readPeerAccount(headers)];
  return (peer === OWNER_PEER || session.endsWith(`.${peer}`)) && isValidSignInPass('session', session);
}

export const endSignInSession = (cookies: CookieReader): void =>
  revokeSignInPass('session', readSessionCookie(cookies));
