import { createHmac, randomBytes } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { getDataFolder, isOwnerOnlyFile, prepareDataFolder } from '../support/data-folder';
import { InputError, isInputError } from '../support/errors';
import { describeSystemError, writeFileAtomically } from '../support/files';

export const getSessionsFolder = (): string => join(getDataFolder(), 'sessions');

/** Returns undefined if the file is missing, or if another account could have read or written it. */
function readSecretFile(file: string): string | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch (error) {
    if (['ENOENT', 'ELOOP', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
  try {
    return isOwnerOnlyFile(fstatSync(descriptor))
      ? readFileSync(descriptor, 'utf8').match(/^[0-9a-f]{64}$/m)?.[0]
      : undefined;
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a failure of the file system a message that says what to do. */
export function withSessionStorageErrors<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(
      `Cannot keep sign-ins in ${getDataFolder()}: ${describeSystemError(cause)}. HARMFLOW_HOME sets where data is kept.`,
      { cause },
    );
  }
}

function replaceSecret(file: string): string {
  prepareDataFolder(getDataFolder());
  rmSync(file, { force: true });
  writeFileAtomically(file, `${randomBytes(32).toString('hex')}\n`);
  const secret = readSecretFile(file);
  if (!secret) throw new Error('its file system cannot keep a file from other accounts');
  return secret;
}

/**
 * Reads the file on every call, so that a secret which was deleted or exposed to other accounts is replaced at once.
 * Replacing it ends every session.
 */
export function loadSigningSecret(): string {
  const file = join(getDataFolder(), 'secret');
  return withSessionStorageErrors(() => readSecretFile(file) ?? replaceSecret(file));
}

/** An HMAC of the parts, keyed with the data folder's secret. */
export const signWithSecret = (...parts: string[]): string =>
  createHmac('sha256', loadSigningSecret()).update(JSON.stringify(parts)).digest('hex');
