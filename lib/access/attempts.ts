import { RateLimiterMemory } from 'rate-limiter-flexible';
import { isToken } from './lock';
import type { Refusal } from './sign-in';

const MINUTE = 60;
const LONGEST_ADDRESS = 64;

/** The last entry is the one that the nearest proxy wrote. With no proxy, Next writes the socket's address. */
const clientOf = (headers: Headers): string =>
  (headers.get('x-forwarded-for')?.split(',').at(-1) ?? '').trim().slice(0, LONGEST_ADDRESS);

/** Counts wrong tokens. A client can claim any address, so there is a limit on all of them together too. */
export class Attempts {
  private readonly each = new RateLimiterMemory({ points: 10, duration: MINUTE });
  private readonly all = new RateLimiterMemory({ points: 100, duration: MINUTE });

  /** Past a limit the token is not looked at, so the answer says nothing about it. */
  async refusalOf(token: string, headers: Headers): Promise<Refusal | undefined> {
    const client = clientOf(headers);
    try {
      await this.each.consume(client);
      await this.all.consume('all');
    } catch {
      return 'wait';
    }
    if (!isToken(token)) return 'wrong';
    await Promise.all([this.each.reward(client), this.all.reward('all')]);
    return undefined;
  }
}

const shared: typeof globalThis & { harmflowAttempts?: Attempts } = globalThis;

/** One for the whole process, since the proxy and the routes are separate bundles. */
export function sharedAttempts(): Attempts {
  shared.harmflowAttempts ??= new Attempts();
  return shared.harmflowAttempts;
}
