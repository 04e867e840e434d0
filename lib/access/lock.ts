import { createHash, timingSafeEqual } from 'node:crypto';
import { InputError } from '../support/errors';
import { isLocal } from './origin';

const SHORTEST_TOKEN = 16;
const MAKE_ONE = `To make one: node -p "crypto.randomBytes(24).toString('hex')"`;

// A secret that was read from a file or pasted often ends in a line break.
export const readToken = (): string => process.env.HARMFLOW_TOKEN?.trim() ?? '';

/** With a token, people sign in with that, and only the config file sets endpoints. */
export const isLocked = (): boolean => readToken() !== '';

// Digests have one length, so the time of a comparison does not give away the token's.
const hashOf = (text: string): Buffer => createHash('sha256').update(text).digest();

export const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(hashOf(given.trim()), hashOf(secret));

export const isToken = (given: string): boolean => isLocked() && isSameSecret(given, readToken());

/** Refuses to serve at a host that others could reach, unless a token that is hard to guess keeps them out. */
export function checkLock(host: string): void {
  if (isLocked() && readToken().length < SHORTEST_TOKEN)
    throw new InputError(`HARMFLOW_TOKEN must have at least ${SHORTEST_TOKEN} characters.\n${MAKE_ONE}`);
  if (!isLocked() && !isLocal(host))
    throw new InputError(`To listen on ${host}, set HARMFLOW_TOKEN to a secret that people sign in with.\n${MAKE_ONE}`);
}
