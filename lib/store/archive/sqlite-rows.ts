import { setImmediate } from 'node:timers/promises';
import type Libsql from 'libsql';
import { sqliteFile } from '../sqlite';
import { connectSqlite } from '../sqlite-connection';
import { emptyLog } from '../sqlite-erase';
import { explainSqlite } from '../sqlite-faults';
import type { RowStore } from './row-store';
import {
  type Column,
  columnsOf,
  isoTime,
  PAGE,
  quoted,
  type ReadRows,
  type Row,
  type Table,
  type Value,
} from './tables';

type Stored = string | number | null;

function fromStored({ type }: Column, value: Stored = null): Value {
  if (value === null) return null;
  if (type === 'DATETIME') return isoTime(value);
  return type === 'BOOLEAN' ? Boolean(value) : value;
}

function toStored({ type }: Column, value: Value = null): Stored {
  if (typeof value === 'boolean') return Number(value);
  // Times are compared as text, so they must be written as Prisma writes them.
  return type === 'DATETIME' && value !== null ? isoTime(value).replace('Z', '+00:00') : value;
}

export const rowsIn = (database: Libsql.Database): ReadRows =>
  async function* (table) {
    const select = database
      .prepare(
        `SELECT rowid, ${columnsOf(table)} FROM ${quoted(table.name)} WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE}`,
      )
      .raw();
    for (let last: Stored | undefined = 0; ; ) {
      const page = select.all(last) as Stored[][];
      if (page.length === 0) return;
      last = page.at(-1)?.[0];
      yield page.map((values) =>
        Object.fromEntries(table.columns.map((column, at) => [column.name, fromStored(column, values[at + 1])])),
      );
      // libsql frees its memory, and signals are heard, only between turns of the event loop.
      await setImmediate();
    }
  };

export function inserterInto(database: Libsql.Database, table: Table): (row: Row) => void {
  const places = table.columns.map(() => '?').join(', ');
  const insert = database.prepare(`INSERT INTO ${quoted(table.name)} (${columnsOf(table)}) VALUES (${places})`);
  return (row) => void insert.run(table.columns.map((column) => toStored(column, row[column.name])));
}

export function sqliteRows(home: string): RowStore {
  const file = sqliteFile(home);
  async function within<T>(begin: string, work: (database: Libsql.Database) => Promise<T>): Promise<T> {
    const database = connectSqlite(file);
    try {
      database.exec(begin);
      const result = await work(database);
      database.exec('COMMIT');
      return result;
    } catch (error) {
      if (database.inTransaction) database.exec('ROLLBACK');
      throw explainSqlite(file)(error);
    } finally {
      database.close();
    }
  }
  return {
    read: (work) => within('BEGIN', (database) => work(rowsIn(database))),
    // The rows' references were checked when they were staged, so the tables can be filled in any order.
    replace: (tables, source, check) =>
      within('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE', async (database) => {
        await check(rowsIn(database));
        for (const table of tables) {
          database.exec(`DELETE FROM ${quoted(table.name)}`);
          const insert = inserterInto(database, table);
          for await (const rows of source(table)) rows.forEach(insert);
        }
        // Every page of an emptied table is zeroed, so what was replaced is left only in the log.
      }).then(() => void emptyLog(file)),
  };
}
