import { setImmediate } from 'node:timers/promises';
import type Libsql from 'libsql';
import { getSqliteFilePath } from '../sqlite';
import { connectSqlite } from '../sqlite-connection';
import { truncateWriteAheadLog } from '../sqlite-erase';
import { createSqliteErrorTranslator } from '../sqlite-faults';
import type { RawRowStore } from './row-store';
import {
  ARCHIVE_ROWS_PER_BATCH,
  type ArchiveCellValue,
  type ArchiveColumn,
  type ArchiveRow,
  type ArchiveTable,
  formatSqlColumnList,
  quoteSqlIdentifier,
  type TableRowReader,
  toUtcIsoTimestamp,
  UNEXPORTED_DEPENDENT_TABLES,
} from './tables';

type SqliteValue = string | number | null;

function fromSqliteValue({ type }: ArchiveColumn, value: SqliteValue = null): ArchiveCellValue {
  if (value === null) return null;
  if (type === 'DATETIME') return toUtcIsoTimestamp(value);
  return type === 'BOOLEAN' ? Boolean(value) : value;
}

function toSqliteValue({ type }: ArchiveColumn, value: ArchiveCellValue = null): SqliteValue {
  if (typeof value === 'boolean') return Number(value);
  // Times are compared as text, so they must be written as Prisma writes them.
  return type === 'DATETIME' && value !== null ? toUtcIsoTimestamp(value).replace('Z', '+00:00') : value;
}

export const createSqliteRowReader = (database: Libsql.Database): TableRowReader =>
  async function* (table) {
    const select = database
      .prepare(
        `SELECT rowid, ${formatSqlColumnList(table)} FROM ${quoteSqlIdentifier(table.name)} WHERE rowid > ? ORDER BY rowid LIMIT ${ARCHIVE_ROWS_PER_BATCH}`,
      )
      .raw();
    for (let last: SqliteValue | undefined = 0; ; ) {
      const page = select.all(last) as SqliteValue[][];
      if (page.length === 0) return;
      last = page.at(-1)?.[0];
      yield page.map((values) =>
        Object.fromEntries(table.columns.map((column, at) => [column.name, fromSqliteValue(column, values[at + 1])])),
      );
      // libsql frees its memory, and signals are heard, only between turns of the event loop.
      await setImmediate();
    }
  };

export function createSqliteRowInserter(database: Libsql.Database, table: ArchiveTable): (row: ArchiveRow) => void {
  const places = table.columns.map(() => '?').join(', ');
  const insert = database.prepare(
    `INSERT INTO ${quoteSqlIdentifier(table.name)} (${formatSqlColumnList(table)}) VALUES (${places})`,
  );
  return (row) => void insert.run(table.columns.map((column) => toSqliteValue(column, row[column.name])));
}

export function createSqliteRowStore(home: string): RawRowStore {
  const file = getSqliteFilePath(home);
  async function runInTransaction<T>(begin: string, work: (database: Libsql.Database) => Promise<T>): Promise<T> {
    const database = connectSqlite(file);
    try {
      database.exec(begin);
      const result = await work(database);
      database.exec('COMMIT');
      return result;
    } catch (error) {
      if (database.inTransaction) database.exec('ROLLBACK');
      throw createSqliteErrorTranslator(file)(error);
    } finally {
      database.close();
    }
  }
  return {
    read: (work) => runInTransaction('BEGIN', (database) => work(createSqliteRowReader(database))),
    // The rows' references were checked when they were staged, so the tables can be filled in any order.
    replace: (tables, source, check) =>
      runInTransaction('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE', async (database) => {
        await check(createSqliteRowReader(database));
        for (const name of UNEXPORTED_DEPENDENT_TABLES) database.exec(`DELETE FROM ${quoteSqlIdentifier(name)}`);
        for (const table of tables) {
          database.exec(`DELETE FROM ${quoteSqlIdentifier(table.name)}`);
          const insert = createSqliteRowInserter(database, table);
          for await (const rows of source(table)) rows.forEach(insert);
        }
        // SQLite zeroes every page of an emptied table, so the old rows remain only in the write-ahead log.
      }).then(() => void truncateWriteAheadLog(file)),
  };
}
