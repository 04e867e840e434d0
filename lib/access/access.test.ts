import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { assertSafeToListen, isCorrectAccessToken } from './access-token';
import { SignInRateLimiter } from './attempts';
import { isCrossOriginRequest, isLoopbackHost } from './origin';
import { toSafeReturnPath } from './sign-in';

const TOKEN = 'a-token-of-some-length';
beforeEach(() => void vi.stubEnv('HARMFLOW_TOKEN', `${TOKEN}\n`));
afterEach(() => void vi.unstubAllEnvs().useRealTimers());

it.each(['0.0.0.0', '::', '127.0.0.2', 'localhost.example', '127.0.0.1.example'])('wants a token at %s', (host) => {
  expect(isLoopbackHost(host)).toBe(false);
  assertSafeToListen(host);
  vi.stubEnv('HARMFLOW_TOKEN', ' ');
  expect(() => assertSafeToListen(host)).toThrow('set HARMFLOW_TOKEN');
});

it('refuses a short token even on loopback, and takes none as the token when there is none', () => {
  vi.stubEnv('HARMFLOW_TOKEN', 'secret');
  expect(() => assertSafeToListen('127.0.0.1')).toThrow('at least 16 characters');
  vi.stubEnv('HARMFLOW_TOKEN', '');
  expect(isCorrectAccessToken('')).toBe(false);
});

it.each([
  ['POST', { origin: 'http://localhost:4410' }, false],
  ['POST', { origin: 'https://team.example', 'x-forwarded-host': 'team.example' }, false],
  ['GET', { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, false],
  ['POST', { origin: 'http://localhost:3000' }, true],
  ['POST', { origin: 'null' }, true],
  ['GET', { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' }, true],
  ['GET', { 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' }, true],
])('takes a %s with %j for cross-origin: %s', (method, headers, expected) => {
  expect(isCrossOriginRequest({ method, headers: new Headers({ host: 'localhost:4410', ...headers }) })).toBe(expected);
});

it('returns to the page that was asked for, and never to another site', () => {
  expect(toSafeReturnPath('/runs?outcome=harmed')).toBe('/runs?outcome=harmed');
  const pieces = [
    '/',
    '\\',
    '.',
    '..',
    '%2e',
    '%2f',
    '\t',
    '\n',
    '@',
    ':',
    'https:',
    'javascript:',
    'other.example',
    'http://harmflow.invalid',
  ];
  const property = fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
    expect(new URL(toSafeReturnPath(parts.join('')), 'https://team.example').origin).toBe('https://team.example');
  });
  fc.assert(property, { seed: 1, numRuns: 3000, examples: [[['/.//other.example']]] });
});

describe('attempts', () => {
  const from = (address) => new Headers({ 'x-forwarded-for': address });
  beforeEach(() => void vi.useFakeTimers());

  it("stop for a minute after one client's tenth wrong token, even when they come at once", async () => {
    const attempts = new SignInRateLimiter();
    const refusals = await Promise.all(
      Array.from({ length: 12 }, (_, at) => attempts.checkToken('no', from(`claimed-${at}, a`))),
    );
    expect(refusals).toEqual([...Array(10).fill('wrong'), 'wait', 'wait']);
    expect([await attempts.checkToken(TOKEN, from('a')), await attempts.checkToken(TOKEN, from('b'))]).toEqual([
      'wait',
      undefined,
    ]);
    vi.advanceTimersByTime(61_000);
    expect(await attempts.checkToken(TOKEN, from('a'))).toBeUndefined();
  });

  it('stop after a hundred wrong tokens from any addresses, and never count a right one', async () => {
    const attempts = new SignInRateLimiter();
    for (let at = 0; at < 100; at++) {
      expect(await attempts.checkToken(TOKEN, from('a'))).toBeUndefined();
      expect(await attempts.checkToken('no', from(`client-${at}`))).toBe('wrong');
    }
    expect(await attempts.checkToken(TOKEN, from('new'))).toBe('wait');
  });
});
