import Libsql from 'libsql';
import { connectSqlite } from './sqlite-connection';

/** In the file's header. It is 0 from a deletion until its text is gone, and in every file that 0.1.0 wrote. */
export const MARK_UNERASED = 'PRAGMA user_version = 0';
const MARK_ERASED = 'PRAGMA user_version = 1';

/** Nothing refers to their rows, so they can be written anew one by one, which is quick however many runs there are. */
const SMALL_TABLES = ['Acceptance', 'Draft', 'Opinion', 'Policy', 'SavedRecipe', 'Setting', 'Target'];

export const needsVacuum = (tables: readonly string[]): boolean =>
  tables.some((table) => !SMALL_TABLES.includes(table));

const READERS_WAIT_MS = 1000;

const readNumber = (connection: Libsql.Database, pragma: string): unknown =>
  connection.prepare(`PRAGMA ${pragma}`).pluck().all()[0];

export const isErased = (connection: Libsql.Database): boolean => readNumber(connection, 'user_version') !== 0;

/** The deletion has happened by now, so a full disk or a busy file only puts the rest off. */
function attempt(file: string, timeout: number | undefined, work: (connection: Libsql.Database) => unknown): boolean {
  let connection: Libsql.Database | undefined;
  try {
    connection = connectSqlite(file, timeout);
    return work(connection) !== false;
  } catch (error) {
    if (error instanceof Libsql.SqliteError) return false;
    throw error;
  } finally {
    if (connection?.inTransaction) connection.exec('ROLLBACK');
    connection?.close();
  }
}

const rewriteTable = (table: string): string =>
  `CREATE TEMP TABLE kept AS SELECT * FROM "${table}"; DELETE FROM "${table}";
   INSERT INTO "${table}" SELECT * FROM kept; DROP TABLE kept;`;

/** The log holds pages as they were before. Says whether it could be emptied, which a long read in another process prevents. */
export const emptyLog = (file: string, timeout = READERS_WAIT_MS): boolean =>
  attempt(file, timeout, (connection) => readNumber(connection, 'wal_checkpoint(TRUNCATE)') === 0);

/**
 * `secure_delete` zeroes a row where it last was, and not the copies that moving it between pages left behind. So the
 * tables are written anew, or with none named, the whole file. What fails here is done at the next start.
 */
export function eraseDeleted(file: string, tables?: readonly string[]): { isLogEmpty: boolean } {
  const sql =
    tables && !needsVacuum(tables) ? `BEGIN IMMEDIATE; ${tables.map(rewriteTable).join('')} COMMIT` : 'VACUUM';
  // libsql would otherwise build the copy in memory.
  const isRewritten = attempt(file, undefined, (connection) => connection.exec(`PRAGMA temp_store = FILE; ${sql}`));
  const isLogEmpty = emptyLog(file);
  if (sql === 'VACUUM' && isRewritten && isLogEmpty)
    attempt(file, undefined, (connection) => connection.exec(MARK_ERASED));
  else if (!isRewritten || !isLogEmpty) attempt(file, 0, (connection) => connection.exec(MARK_UNERASED));
  return { isLogEmpty };
}
