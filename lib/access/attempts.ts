import { RateLimiterMemory } from 'rate-limiter-flexible';
import { isCorrectAccessToken } from './access-token';
import type { SignInRefusal } from './sign-in';

const MINUTE_SECONDS = 60;
const MAX_ADDRESS_LENGTH = 64;

/** The last entry is the one that the nearest proxy wrote. With no proxy, Next writes the socket's address. */
const getClientAddress = (headers: Headers): string =>
  (headers.get('x-forwarded-for')?.split(',').at(-1) ?? '').trim().slice(0, MAX_ADDRESS_LENGTH);

/** Counts wrong tokens. A client can claim any address, so there is a limit on all of them together too. */
export class SignInRateLimiter {
  private readonly perClient = new RateLimiterMemory({ points: 10, duration: MINUTE_SECONDS });
  private readonly overall = new RateLimiterMemory({ points: 100, duration: MINUTE_SECONDS });

  /**
   * Returns why the token is refused, if it is. Past a rate limit the token is not compared, so the answer reveals
   * nothing about it.
   */
  async checkToken(token: string, headers: Headers): Promise<SignInRefusal | undefined> {
    const client = getClientAddress(headers);
    try {
      await this.perClient.consume(client);
      await this.overall.consume('all');
    } catch {
      return 'wait';
    }
    if (!isCorrectAccessToken(token)) return 'wrong';
    await Promise.all([this.perClient.reward(client), this.overall.reward('all')]);
    return undefined;
  }
}

const shared: typeof globalThis & { harmflowAttempts?: SignInRateLimiter } = globalThis;

/** One for the whole process, since the proxy and the routes are separate bundles. */
export function getSignInRateLimiter(): SignInRateLimiter {
  shared.harmflowAttempts ??= new SignInRateLimiter();
  return shared.harmflowAttempts;
}
