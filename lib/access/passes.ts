import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { syncFolder, writeWhole } from '../support/files';
import { readToken } from './lock';
import { keepingSessions, sessionsFolder, signParts } from './secret';

/**
 * A pass is a random text that counts until the time at its start, and while an empty file in the data folder stands for
 * it. The file's name is signed with the secret and covers the token, so a change to either ends every pass, and a
 * listing or a backup of the folder gives none away.
 */
type Kind = 'session' | 'code';

const readExpiry = (text: string): number => Number.parseInt(text, 36);
const isCurrent = (text: string): boolean => readExpiry(text) * 1000 > Date.now();

const locatePass = (kind: Kind, pass: string): string =>
  join(sessionsFolder(), `${readExpiry(pass).toString(36)}-${signParts(kind, readToken(), pass)}`);

/** `label` becomes the end of the pass, where nobody can change it. */
export function issuePass(kind: Kind, seconds: number, label = ''): string {
  const expiry = Math.floor(Date.now() / 1000) + seconds;
  const pass = `${expiry.toString(36)}-${randomBytes(16).toString('hex')}${label}`;
  const [file, folder] = [locatePass(kind, pass), sessionsFolder()];
  keepingSessions(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(folder))
      if (/^\w+-[0-9a-f]{64}$/.test(name) && !isCurrent(name)) rmSync(join(folder, name), { force: true });
    writeWhole(file, '');
  });
  return pass;
}

export const isValidPass = (kind: Kind, pass: string): boolean => isCurrent(pass) && existsSync(locatePass(kind, pass));

export function revokePass(kind: Kind, pass: string): void {
  if (!isValidPass(kind, pass)) return;
  keepingSessions(() => {
    rmSync(locatePass(kind, pass), { force: true });
    syncFolder(sessionsFolder());
  });
}
