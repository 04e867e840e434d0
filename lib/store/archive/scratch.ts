import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Libsql from 'libsql';
import { onExit } from 'signal-exit';
import { InputError } from '../../support/errors';
import { createPrivate, reasonOf } from '../../support/files';

export const PLACE = 'the temporary folder (TMPDIR)';

function privateFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'harmflow-import-'));
  } catch (cause) {
    throw new InputError(`Cannot write to ${PLACE}: ${reasonOf(cause)}.`, { cause });
  }
}

/** A database that goes when it is closed or the process ends. libsql would keep an unnamed one in memory. */
export function scratchDatabase(): { database: Libsql.Database; close(): void } {
  const folder = privateFolder();
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = onExit(remove);
  const file = join(folder, 'staged.db');
  createPrivate(file);
  const database = new Libsql(file);
  database.exec('PRAGMA synchronous = OFF');
  return {
    database,
    close() {
      database.close();
      forget();
      remove();
    },
  };
}
