import { homeFolder } from '../support/data-folder';
import { isLocked, readToken } from './lock';
import { issuePass, isValidPass, revokePass } from './passes';
import { OWNER, readPeer } from './peer';
import { signParts } from './secret';

const HOUR = 60 * 60;

export interface Cookies {
  get(name: string): { value: string } | undefined;
}

/** A browser keeps one set of cookies for all the ports of a host, so each HarmFlow's have names of their own. */
export const nameCookie = (purpose: 'session' | 'return'): string =>
  `harmflow-${purpose}-${signParts('cookie', homeFolder(), readToken()).slice(0, 8)}`;

const readSession = (cookies: Cookies): string => cookies.get(nameCookie('session'))?.value ?? '';

/** Answers with the cookie. */
export function openSession(headers: Headers): { name: string; value: string; maxAge: number } {
  const maxAge = isLocked() ? 12 * HOUR : 30 * 24 * HOUR;
  return { name: nameCookie('session'), value: issuePass('session', maxAge, `.${readPeer(headers)}`), maxAge };
}

/**
 * The browser also hands the cookie to any other account's server on this host, so it counts only from the account that
 * signed in. It also counts from HarmFlow's own, since Next passes some requests on to itself.
 */
export function isAdmitted(cookies: Cookies, headers: Headers): boolean {
  const [session, peer] = [readSession(cookies), readPeer(headers)];
  return (peer === OWNER || session.endsWith(`.${peer}`)) && isValidPass('session', session);
}

export const closeSession = (cookies: Cookies): void => revokePass('session', readSession(cookies));
