import { createHash, timingSafeEqual } from 'node:crypto';
import { InputError } from '../support/errors';
import { isLoopbackHost } from './origin';

const MIN_TOKEN_LENGTH = 16;
const TOKEN_HINT = `To make one: node -p "crypto.randomBytes(24).toString('hex')"`;

// A secret that was read from a file or pasted often ends in a line break.
export const readAccessToken = (): string => process.env.HARMFLOW_TOKEN?.trim() ?? '';

/** When HARMFLOW_TOKEN is set, people sign in with it, and only the config file can set endpoints. */
export const isAccessTokenSet = (): boolean => readAccessToken() !== '';

// Hashes all have the same length, so the time that a comparison takes does not reveal the token's length.
const hashText = (text: string): Buffer => createHash('sha256').update(text).digest();

export const isSameSecret = (given: string, secret: string): boolean =>
  timingSafeEqual(hashText(given.trim()), hashText(secret));

export const isCorrectAccessToken = (given: string): boolean =>
  isAccessTokenSet() && isSameSecret(given, readAccessToken());

/** HARMFLOW_GATEWAY_TOKEN holds one token, or several with commas between them. */
export function readGatewayTokens(): string[] {
  const tokens = (process.env.HARMFLOW_GATEWAY_TOKEN ?? '').split(',').map((token) => token.trim());
  if (tokens.some(({ length }) => length < MIN_TOKEN_LENGTH))
    throw new InputError(
      `Over HTTP, set HARMFLOW_GATEWAY_TOKEN to a secret of at least ${MIN_TOKEN_LENGTH} characters.\n${TOKEN_HINT}`,
    );
  if (tokens.includes(readAccessToken()))
    throw new InputError(
      'HARMFLOW_GATEWAY_TOKEN must differ from HARMFLOW_TOKEN, or an agent could approve its own calls.',
    );
  return tokens;
}

/** Refuses to serve at a host that others could reach, unless a token that is hard to guess keeps them out. */
export function assertSafeToListen(host: string): void {
  if (isAccessTokenSet() && readAccessToken().length < MIN_TOKEN_LENGTH)
    throw new InputError(`HARMFLOW_TOKEN must have at least ${MIN_TOKEN_LENGTH} characters.\n${TOKEN_HINT}`);
  if (!isAccessTokenSet() && !isLoopbackHost(host))
    throw new InputError(
      `To listen on ${host}, set HARMFLOW_TOKEN to a secret that people sign in with.\n${TOKEN_HINT}`,
    );
}
