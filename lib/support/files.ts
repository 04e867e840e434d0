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
import { messageOf } from './errors';

/** What HarmFlow writes maps a company's weak points, so only its owner may read it. */
const PRIVATE_FILE = 0o600;

/** "no space left on device", without the code and the call that Node puts around it. */
export const reasonOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);

/** A file's new name, or its removal, survives a power cut only once its folder is on disk. */
export function syncFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    // Windows and some network file systems cannot do it, and a drop box cannot be opened.
    if (!['EPERM', 'EISDIR', 'EINVAL', 'ENOTSUP', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? ''))
      throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** For a file that is there already, perhaps. One that belongs to another account is left to that account. */
export function restrictToOwner(name: string): void {
  const found = statSync(name, { throwIfNoEntry: false });
  if (!found?.isFile() || (found.mode & 0o077) === 0) return;
  try {
    chmodSync(name, found.mode & PRIVATE_FILE);
  } catch (error) {
    // SQLite's side files go when another process closes the database.
    if (!['ENOENT', 'EPERM', 'ENOTSUP', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/**
 * For a file that is written in place, by SQLite or line by line. One that is there already is not opened, because
 * closing it would release this process's locks on it.
 */
export function createPrivate(name: string): void {
  if (statSync(name, { throwIfNoEntry: false })) restrictToOwner(name);
  else {
    closeSync(openSync(name, 'a', PRIVATE_FILE));
    syncFolder(dirname(name));
  }
}

/** Adds to a log that only its owner can read. */
export function appendDurably(name: string, text: string): void {
  createPrivate(name);
  appendFileSync(name, text, { flush: !isStream(name) });
}

export interface Replacement {
  /** An empty, private file to write to. It is closed by `keep` or `drop`. */
  descriptor: number;
  keep(): void;
  /** Does nothing after `keep`. */
  drop(): void;
}

/** A file that takes the place of `name` only when it is whole and on disk, so that no failure harms the old one. */
export function replacementFor(name: string): Replacement {
  const target = statSync(name, { throwIfNoEntry: false }) ? realpathSync(name) : name;
  const path = `${target}.${randomUUID().slice(0, 8)}.part`;
  const descriptor = openSync(path, 'wx', PRIVATE_FILE);
  const remove = (): void => rmSync(path, { force: true });
  const forget = onExit(remove);
  let isOpen = true;
  function close(): void {
    if (isOpen) closeSync(descriptor);
    isOpen = false;
  }
  return {
    descriptor,
    keep() {
      fsyncSync(descriptor);
      close();
      renameSync(path, target);
      syncFolder(dirname(target));
    },
    drop() {
      forget();
      close();
      remove();
    },
  };
}

/** Standard output or error, if that is what `name` leads to, whether it is a terminal, a pipe or a file. */
function findStandardStream(name: string): NodeJS.WriteStream | undefined {
  const named = statSync(name, { throwIfNoEntry: false, bigint: true });
  const isBehind = (descriptor: number): boolean => {
    const { dev, ino } = fstatSync(descriptor, { bigint: true });
    return named?.dev === dev && named.ino === ino;
  };
  if (isBehind(1)) return process.stdout;
  return isBehind(2) ? process.stderr : undefined;
}

/** A device, a pipe, or a file that the shell has opened. It is written to, and never replaced. */
const isStream = (name: string): boolean =>
  /^\/(dev|proc\/self)\/fd\//.test(name) || statSync(name, { throwIfNoEntry: false })?.isFile() === false;

/** How every file is written: for its owner alone, whole or not at all, and on disk by the time that this returns. */
export function writeWhole(name: string, text: string): void {
  const standard = findStandardStream(name);
  if (standard) standard.write(text);
  else if (isStream(name)) appendFileSync(name, text);
  else {
    const file = replacementFor(name);
    try {
      writeFileSync(file.descriptor, text);
      file.keep();
    } finally {
      file.drop();
    }
  }
}
