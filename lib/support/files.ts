import { randomUUID } from 'node:crypto';
import { realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { onExit } from 'signal-exit';
import { messageOf } from './errors';

/** "no space left on device", without the code and the call that Node puts around it. */
export const reasonOf = (error: unknown): string =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);

export interface Replacement {
  /** Where to write. */
  path: string;
  keep(): void;
  /** Does nothing after `keep`. */
  drop(): void;
}

/** A file that takes the place of `name` only when it is whole, so that a full disk or Ctrl+C spares the old one. */
export function replacementFor(name: string): Replacement {
  const target = statSync(name, { throwIfNoEntry: false }) ? realpathSync(name) : name;
  const path = `${target}.${randomUUID().slice(0, 8)}.part`;
  const remove = (): void => rmSync(path, { force: true });
  const forget = onExit(remove);
  return {
    path,
    keep: () => renameSync(path, target),
    drop() {
      forget();
      remove();
    },
  };
}

export function writeWhole(name: string, text: string): void {
  const old = statSync(name, { throwIfNoEntry: false });
  // A device or a pipe is written to, and never replaced.
  if (old && !old.isFile()) {
    writeFileSync(name, text);
    return;
  }
  const file = replacementFor(name);
  try {
    writeFileSync(file.path, text, { mode: old?.mode });
    file.keep();
  } finally {
    file.drop();
  }
}
