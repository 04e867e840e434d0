import { chmodSync, chownSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createTempFolder } from '../testing/files';
import { hasValidBearerToken } from './bearer';
import { PEER_ACCOUNT_HEADER } from './peer';
import { loadSigningSecret } from './secret';
import { endSignInSession, getCookieName, isSignedIn, startSignInSession } from './sessions';
import { parseSignInUrl } from './sign-in';
import { createSignInUrl, redeemSignInCode } from './sign-in-codes';

const [TOKEN, HOUR] = ['a-token-of-some-length', 3_600_000];
let home: ReturnType<typeof createTempFolder>;
beforeEach(() => {
  home = createTempFolder();
  vi.stubEnv('HARMFLOW_HOME', home.path);
});
afterEach(() => {
  vi.unstubAllEnvs().useRealTimers();
  home.remove();
});

const from = (peer) => new Headers({ [PEER_ACCOUNT_HEADER]: peer });
const jar = (value) => new Map([[getCookieName('session'), { value }]]);
const open = (peer = 'owner') => startSignInSession(from(peer)).value;
const admits = (value, peer = 'owner') => isSignedIn(jar(value), from(peer));
const createCode = () => parseSignInUrl(createSignInUrl('http://127.0.0.1:4410')).code;

describe('a session', () => {
  it('ends when its holder signs out, and leaves the others open', () => {
    const [mine, yours] = [open(), open()];
    endSignInSession(jar(mine));
    expect([admits(mine), admits(yours)]).toEqual([false, true]);
  });

  it.each([
    ['', 30 * 24],
    [TOKEN, 12],
  ])('with the token "%s" ends after %d hours, and is then cleared away', (token, hours) => {
    vi.stubEnv('HARMFLOW_TOKEN', token).useFakeTimers({ toFake: ['Date'] });
    const session = open();
    vi.advanceTimersByTime((hours - 0.1) * HOUR);
    expect(admits(session)).toBe(true);
    vi.advanceTimersByTime(0.2 * HOUR);
    expect([admits(session), admits(session.replace(/^\w+/, 'zzzzzz'))]).toEqual([false, false]);
    open();
    expect(readdirSync(join(home.path, 'sessions'))).toHaveLength(1);
  });

  it('cannot be made from a code, the secret or a listing of the folder', () => {
    const session = open();
    const guesses = ['', `${session}x`, createCode(), loadSigningSecret(), 'zzzzzz-/../../secret'];
    for (const guess of [...guesses, ...readdirSync(join(home.path, 'sessions'))]) expect(admits(guess)).toBe(false);
  });

  it('ends when a token is set, changed or taken away', () => {
    let last = open();
    for (const token of [TOKEN, `${TOKEN}2`, '']) {
      vi.stubEnv('HARMFLOW_TOKEN', token);
      expect(admits(last)).toBe(false);
      last = open();
    }
  });

  it('is of no use to another account that is handed its cookie', () => {
    const [owners, colleagues, remote] = [open(), open('1001'), open('unknown')];
    expect([admits(colleagues, '1001'), admits(remote, 'unknown')]).toEqual([true, true]);
    for (const session of [owners, colleagues, remote]) {
      expect(admits(session, '1002')).toBe(false);
      expect(admits(session.replace(/\w+$/, '1002'), '1002')).toBe(false);
    }
    expect(admits(owners, 'unknown')).toBe(false);
  });
});

describe('a code', () => {
  it('works for a day for its owner, and never for another account', () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const code = createCode();
    const tries = ['1001', 'owner', 'owner'].map((peer) => redeemSignInCode(code, from(peer)));
    expect(tries).toEqual(['account', undefined, undefined]);
    vi.advanceTimersByTime(24.1 * HOUR);
    expect(redeemSignInCode(code, from('owner'))).toBe('stale');
  });

  it('works once where the account is not known', () => {
    const code = createCode();
    expect([redeemSignInCode(code, new Headers()), redeemSignInCode(code, new Headers())]).toEqual([
      undefined,
      'stale',
    ]);
  });

  it('is neither printed nor taken while there is a token', () => {
    const code = createCode();
    vi.stubEnv('HARMFLOW_TOKEN', TOKEN);
    expect([createCode(), redeemSignInCode(code, from('owner'))]).toEqual(['', 'stale']);
  });
});

describe('the secret', () => {
  const file = () => join(home.path, 'secret');

  it('is private, and lets a script in', async () => {
    const secret = loadSigningSecret();
    const modes = () => [file(), join(home.path, 'sessions')].map((path) => statSync(path).mode & 0o777);
    expect(open() && modes()).toEqual([0o600, 0o700]);
    const sends = (text) => hasValidBearerToken(new Headers({ authorization: `Bearer ${text}` }));
    expect([await sends(secret), await sends(secret.slice(1)), await sends('')]).toEqual([true, false, false]);
  });

  it.each([
    ['others could read it', () => chmodSync(file(), 0o644)],
    ['it is deleted', () => rmSync(file())],
    ['it is cut short', () => writeFileSync(file(), '')],
  ])('is replaced, and every session ends, if %s', (_, spoil) => {
    const [session, old] = [open(), loadSigningSecret()];
    spoil();
    expect([admits(session), loadSigningSecret() === old, statSync(file()).mode & 0o777]).toEqual([
      false,
      false,
      0o600,
    ]);
  });

  it('is not read or written through a link', () => {
    const [target, known] = [join(home.path, 'target'), 'a'.repeat(64)];
    writeFileSync(target, known, { mode: 0o600 });
    symlinkSync(target, file());
    expect([loadSigningSecret() === known, readFileSync(target, 'utf8')]).toEqual([false, known]);
  });

  // Only root can give a file away.
  it.runIf(process.getuid?.() === 0)('is refused if another account planted it', () => {
    chmodSync(home.path, 0o1777);
    writeFileSync(file(), 'a'.repeat(64), { mode: 0o600 });
    chownSync(file(), 4242, 4242);
    expect(loadSigningSecret).toThrow('belongs to another account');
  });
});
