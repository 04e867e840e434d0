import Libsql from 'libsql';
import { connectSqlite } from './sqlite-connection';

/**
 * `user_version` is a flag in the file's header. It is 0 from a deletion until the deleted data is erased, and in every
 * file that release 0.1.0 wrote.
 */
export const MARK_ERASURE_PENDING_SQL = 'PRAGMA user_version = 0';
const MARK_ERASURE_DONE_SQL = 'PRAGMA user_version = 1';

/**
 * No foreign key points to these tables, so each can be rewritten alone, which is quick however many runs there are.
 */
const SMALL_TABLES = [
  'Acceptance',
  'Draft',
  'GatewayQuestion',
  'Opinion',
  'Policy',
  'SavedRecipe',
  'Setting',
  'Target',
];

export const needsVacuumToErase = (tables: readonly string[]): boolean =>
  tables.some((table) => !SMALL_TABLES.includes(table));

const READERS_WAIT_MS = 1000;

const readPragma = (connection: Libsql.Database, pragma: string): unknown =>
  connection.prepare(`PRAGMA ${pragma}`).pluck().all()[0];

export const isDeletedDataErased = (connection: Libsql.Database): boolean =>
  readPragma(connection, 'user_version') !== 0;

/**
 * Returns false on a SQLite error. The deletion is already committed, so a full disk or a busy file only postpones the
 * erasure.
 */
function tryWithConnection(
  file: string,
  timeout: number | undefined,
  work: (connection: Libsql.Database) => unknown,
): boolean {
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

const buildRewriteTableSql = (table: string): string =>
  `CREATE TEMP TABLE kept AS SELECT * FROM "${table}"; DELETE FROM "${table}";
   INSERT INTO "${table}" SELECT * FROM kept; DROP TABLE kept;`;

/**
 * The write-ahead log holds old copies of pages. Returns whether it could be emptied, which a long read in another
 * process prevents.
 */
export const truncateWriteAheadLog = (file: string, timeout = READERS_WAIT_MS): boolean =>
  tryWithConnection(file, timeout, (connection) => readPragma(connection, 'wal_checkpoint(TRUNCATE)') === 0);

/**
 * `secure_delete` zeroes a row's last location, but not the copies left when it moved between pages. So this rewrites
 * the given tables if they are small, and otherwise the whole file. If that fails, it is tried again at the next start.
 */
export function eraseDeletedDataFromDisk(file: string, tables?: readonly string[]): { isLogEmpty: boolean } {
  const sql =
    tables && !needsVacuumToErase(tables)
      ? `BEGIN IMMEDIATE; ${tables.map(buildRewriteTableSql).join('')} COMMIT`
      : 'VACUUM';
  // libsql would otherwise build the copy in memory.
  const isRewritten = tryWithConnection(file, undefined, (connection) =>
    connection.exec(`PRAGMA temp_store = FILE; ${sql}`),
  );
  const isLogEmpty = truncateWriteAheadLog(file);
  if (sql === 'VACUUM' && isRewritten && isLogEmpty)
    tryWithConnection(file, undefined, (connection) => connection.exec(MARK_ERASURE_DONE_SQL));
  else if (!isRewritten || !isLogEmpty)
    tryWithConnection(file, 0, (connection) => connection.exec(MARK_ERASURE_PENDING_SQL));
  return { isLogEmpty };
}
