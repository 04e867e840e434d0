import { chmodSync, lstatSync, mkdirSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { InputError } from './errors';

const OTHERS_WRITE = 0o022;
const STICKY = 0o1000;

/** All that HarmFlow reads or writes in its data folder. */
const OWN_NAMES = [
  ...['', '-wal', '-shm', '-journal'].map((ending) => `harmflow.db${ending}`),
  'harmflow.yaml',
  'secret',
  'sessions',
];

export const homeFolder = (): string => resolve(process.env.HARMFLOW_HOME || envPaths('harmflow', { suffix: '' }).data);

/** Windows has no owners or modes of this kind, and keeps each account's data apart by itself. */
const hasModes = (): boolean => process.getuid !== undefined;

export const isPrivate = ({ uid, mode }: Stats): boolean =>
  !hasModes() || (uid === process.getuid?.() && (mode & 0o077) === 0);

/**
 * Makes the folder if it is missing. Where other accounts can write to it, they could have planted one of its files, so
 * one that is theirs is refused. They then lose that right, unless the folder is meant to be shared, as /tmp is.
 */
export function prepareDataFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(folder);
  if (!hasModes() || (mode & OTHERS_WRITE) === 0) return;
  const trusted = [process.getuid?.(), uid, 0];
  for (const path of OWN_NAMES.map((name) => join(folder, name))) {
    const found = lstatSync(path, { throwIfNoEntry: false });
    if (found && !trusted.includes(found.uid))
      throw new InputError(
        `${path} belongs to another account, which can write to that folder. Remove it, or set HARMFLOW_HOME to a folder of your own.`,
      );
  }
  if (uid === process.getuid?.() && (mode & STICKY) === 0) chmodSync(folder, mode & 0o7777 & ~OTHERS_WRITE);
}
