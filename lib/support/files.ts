import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  chmodSync,
  closeSync,
  fstatSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { onExit } from 'signal-exit';
import { getErrorMessage } from './errors';

/** What HarmFlow writes maps a company's weak points, so only its owner may read it. */
const PRIVATE_FILE_MODE = 0o600;

/** "no space left on device", without the code and the call that Node puts around it. */
export const describeSystemError = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? getErrorMessage(error);

/** A file's new name, or its removal, survives a power cut only once its folder is on disk. */
export function syncFolderToDisk(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    // Windows and some network file systems cannot sync a folder, and a write-only folder cannot be opened.
    if (!['EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Does nothing if the file is missing or belongs to another account. */
export function restrictFileToOwner(name: string): void {
  const found = statSync(name, { throwIfNoEntry: false });
  if (!found?.isFile() || (found.mode & 0o077) === 0) return;
  try {
    chmodSync(name, found.mode & PRIVATE_FILE_MODE);
  } catch (error) {
    // SQLite's side files go when another process closes the database.
    if (!['ENOENT', 'EPERM', 'ENOTSUP', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/**
 * For a file that is written in place, by SQLite or line by line. An existing file is not opened, because closing it
 * would release this process's locks on it.
 */
export function ensurePrivateFile(name: string): void {
  if (statSync(name, { throwIfNoEntry: false })) restrictFileToOwner(name);
  else {
    closeSync(openSync(name, 'a', PRIVATE_FILE_MODE));
    syncFolderToDisk(dirname(name));
  }
}

/** Creates the file if it is missing, and flushes the text to disk. */
export function appendToPrivateFile(name: string, text: string): void {
  ensurePrivateFile(name);
  appendFileSync(name, text, { flush: !isStream(name) });
}

export interface AtomicFileWrite {
  /** An empty, private file to write to. It is closed by `commit` or `discard`. */
  descriptor: number;
  commit(): void;
  /** Does nothing after `commit`. */
  discard(): void;
}

/**
 * Opens a temporary file that replaces `name` only when it is complete and on disk, so that a failure leaves the old
 * file intact.
 */
export function beginAtomicFileWrite(name: string): AtomicFileWrite {
  const target = statSync(name, { throwIfNoEntry: false }) ? realpathSync(name) : name;
  const path = `${target}.${randomUUID().slice(0, 8)}.part`;
  const descriptor = openSync(path, 'wx', PRIVATE_FILE_MODE);
  const remove = (): void => rmSync(path, { force: true });
  const forget = onExit(remove);
  let isOpen = true;
  function close(): void {
    if (isOpen) closeSync(descriptor);
    isOpen = false;
  }
  return {
    descriptor,
    commit() {
      fsyncSync(descriptor);
      close();
      renameSync(path, target);
      syncFolderToDisk(dirname(target));
    },
    discard() {
      forget();
      close();
      remove();
    },
  };
}

/** Standard output or error, if that is what `name` leads to, whether it is a terminal, a pipe or a file. */
function findStandardStream(name: string): NodeJS.WriteStream | undefined {
  const named = statSync(name, { throwIfNoEntry: false, bigint: true });
  const isSameFile = (descriptor: number): boolean => {
    const { dev, ino } = fstatSync(descriptor, { bigint: true });
    return named?.dev === dev && named.ino === ino;
  };
  if (isSameFile(1)) return process.stdout;
  return isSameFile(2) ? process.stderr : undefined;
}

/** A device, a pipe, or a file that the shell has opened. It is written to, and never replaced. */
const isStream = (name: string): boolean =>
  /^\/(dev|proc\/self)\/fd\//.test(name) || statSync(name, { throwIfNoEntry: false })?.isFile() === false;

/**
 * Writes a file that only its owner can read, completely or not at all, and flushes it to disk. A device or pipe is
 * written to directly.
 */
export function writeFileAtomically(name: string, text: string): void {
  const standard = findStandardStream(name);
  if (standard) standard.write(text);
  else if (isStream(name)) appendFileSync(name, text);
  else {
    const file = beginAtomicFileWrite(name);
    try {
      writeFileSync(file.descriptor, text);
      file.commit();
    } finally {
      file.discard();
    }
  }
}
