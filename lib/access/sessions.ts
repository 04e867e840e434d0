import { randomBytes, randomUUID } from 'node:crypto';
import { jwtVerify, SignJWT } from 'jose';
import { LRUCache } from 'lru-cache';
import { isLocked } from './lock';

export const SESSION_COOKIE = 'harmflow-session';
export const SESSION_SECONDS = 12 * 60 * 60;

interface Sessions {
  /** Random, and not made from the token, so that a cookie is no help in guessing the token. */
  key: Uint8Array;
  /** A cookie counts only while its id is here, so that signing out ends every copy of it. */
  open: LRUCache<string, true>;
}

const shared: typeof globalThis & { harmflowSessions?: Sessions } = globalThis;

/** One for the whole process, since the proxy and the routes are separate bundles. */
function sessions(): Sessions {
  shared.harmflowSessions ??= { key: randomBytes(32), open: new LRUCache({ max: 10_000 }) };
  return shared.harmflowSessions;
}

/** Answers with the cookie's value. */
export function openSession(): Promise<string> {
  const [{ key, open }, id] = [sessions(), randomUUID()];
  open.set(id, true);
  return new SignJWT()
    .setProtectedHeader({ alg: 'HS256' })
    .setJti(id)
    .setExpirationTime(`${SESSION_SECONDS}s`)
    .sign(key);
}

const idIn = (cookie = ''): Promise<string> =>
  jwtVerify(cookie, sessions().key, { algorithms: ['HS256'] }).then(
    ({ payload }) => payload.jti ?? '',
    () => '',
  );

export const isAdmitted = async (cookie: string | undefined): Promise<boolean> =>
  !isLocked() || sessions().open.has(await idIn(cookie));

export async function closeSession(cookie: string | undefined): Promise<void> {
  sessions().open.delete(await idIn(cookie));
}
