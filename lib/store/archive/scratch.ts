import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Libsql from 'libsql';
import { onExit } from 'signal-exit';
import { InputError } from '../../support/errors';
import { describeSystemError, ensurePrivateFile } from '../../support/files';

export const TEMP_FOLDER_LABEL = 'the temporary folder (TMPDIR)';

function createPrivateTempFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'harmflow-import-'));
  } catch (cause) {
    throw new InputError(`Cannot write to ${TEMP_FOLDER_LABEL}: ${describeSystemError(cause)}.`, { cause });
  }
}

/**
 * A SQLite file that is deleted when it is closed or the process ends. libsql would keep an unnamed database in memory.
 */
export function createTemporaryDatabase(): { database: Libsql.Database; close(): void } {
  const folder = createPrivateTempFolder();
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = onExit(remove);
  const file = join(folder, 'staged.db');
  ensurePrivateFile(file);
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
