import { createHmac, randomBytes } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { homeFolder, isPrivate, prepareDataFolder } from '../support/data-folder';
import { InputError, isInputError } from '../support/errors';
import { reasonOf, writeWhole } from '../support/files';

export const sessionsFolder = (): string => join(homeFolder(), 'sessions');

/** Nothing if another account could have read or written it. */
function readPrivate(file: string): string | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch (error) {
    if (['ENOENT', 'ELOOP', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
  try {
    return isPrivate(fstatSync(descriptor))
      ? readFileSync(descriptor, 'utf8').match(/^[0-9a-f]{64}$/m)?.[0]
      : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a failure of the file system a message that says what to do. */
export function keepingSessions<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(
      `Cannot keep sign-ins in ${homeFolder()}: ${reasonOf(cause)}. HARMFLOW_HOME sets where data is kept.`,
      { cause },
    );
  }
}

function replaceSecret(file: string): string {
  prepareDataFolder(homeFolder());
  rmSync(file, { force: true });
  writeWhole(file, `${randomBytes(32).toString('hex')}\n`);
  const secret = readPrivate(file);
  if (!secret) throw new Error('its file system cannot keep a file from other accounts');
  return secret;
}

/** Read each time, so that one which is deleted, or opened to others, is replaced at once. That ends every session. */
export function loadSecret(): string {
  const file = join(homeFolder(), 'secret');
  return keepingSessions(() => readPrivate(file) ?? replaceSecret(file));
}

/** A name that only the secret's holder can work out. */
export const signParts = (...parts: string[]): string =>
  createHmac('sha256', loadSecret()).update(JSON.stringify(parts)).digest('hex');
