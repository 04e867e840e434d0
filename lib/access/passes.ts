import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolderToDisk, writeFileAtomically } from '../support/files';
import { readAccessToken } from './access-token';
import { getSessionsFolder, signWithSecret, withSessionStorageErrors } from './secret';

/**
 * A pass is a random string that starts with its expiry time. It is valid until then, as long as its empty marker file
 * is in the data folder. The file's name is an HMAC of the pass and the access token, so changing the secret or the
 * token ends every pass, and a listing or backup of the folder reveals none.
 */
type PassKind = 'session' | 'code';

const readExpiry = (text: string): number => Number.parseInt(text, 36);
const isUnexpired = (text: string): boolean => readExpiry(text) * 1000 > Date.now();

const getPassFilePath = (kind: PassKind, pass: string): string =>
  join(getSessionsFolder(), `${readExpiry(pass).toString(36)}-${signWithSecret(kind, readAccessToken(), pass)}`);

/** `label` is appended to the pass and signed with it, so it cannot be altered. */
export function issueSignInPass(kind: PassKind, seconds: number, label = ''): string {
  const expiry = Math.floor(Date.now() / 1000) + seconds;
  const pass = `${expiry.toString(36)}-${randomBytes(16).toString('hex')}${label}`;
  const [file, folder] = [getPassFilePath(kind, pass), getSessionsFolder()];
  withSessionStorageErrors(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder))
      if (/^\w+-[0-9a-f]{64}$/.test(name) && !isUnexpired(name)) rmSync(join(folder, name), { force: true });
    writeFileAtomically(file, '');
  });
  return pass;
}

export const isValidSignInPass = (kind: PassKind, pass: string): boolean =>
  isUnexpired(pass) && existsSync(getPassFilePath(kind, pass));

export function revokeSignInPass(kind: PassKind, pass: string): void {
  if (!isValidSignInPass(kind, pass)) return;
  withSessionStorageErrors(() => {
    rmSync(getPassFilePath(kind, pass), { force: true });
    syncFolderToDisk(getSessionsFolder());
  });
}
