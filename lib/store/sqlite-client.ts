import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { connectSqlite } from './sqlite-connection';
import { MARK_UNERASED, needsVacuum } from './sqlite-erase';
import { classifyWrite, followCommits, listDeleted, type Write } from './sqlite-writes';

interface Result {
  columns: string[];
  columnTypes: string[];
  rows: unknown[];
  rowsAffected: number;
}

type Run = (values: unknown[]) => Result;
type Execute = (statement: { sql: string; args: unknown[] }) => Promise<Result>;

/** All that Prisma's adapter asks of a client. */
export interface SqliteClient {
  execute: Execute;
  executeMultiple(sql: string): Promise<void>;
  transaction(): Promise<{ execute: Execute; commit(): Promise<void>; rollback(): Promise<void> }>;
  close(): void;
}

function prepare(connection: Libsql.Database, sql: string): Run {
  const statement = connection.prepare(sql);
  const described = statement.columns();
  const [columns, columnTypes] = [described.map(({ name }) => name), described.map(({ type }) => type ?? '')];
  if (columns.length === 0)
    return (values) => ({ columns, columnTypes, rows: [], rowsAffected: statement.run(values).changes });
  statement.raw(true);
  return (values) => ({ columns, columnTypes, rows: statement.all(values), rowsAffected: 0 });
}

/**
 * The stock client is unsafe when the web app and the command line write at once. Its deferred transactions fail
 * without waiting for the lock, and after a busy error the connection reports writes that it has lost. It also prepares
 * every statement anew, which takes longer than running it.
 */
export function sqliteClient(file: string, timeout?: number): SqliteClient {
  const statements = new LRUCache<string, { run: Run; write?: Write }>({ max: 200 });
  const afterCommit = followCommits(file);
  /** Those of the open transaction, if there is one. */
  let uncommitted: Write[] | undefined;
  function connect(): Libsql.Database {
    const opened = connectSqlite(file, timeout);
    // SQLite has to be told before a transaction begins whether to wait for the disk. `afterCommit` can tell, and waits.
    opened.exec('PRAGMA synchronous = NORMAL');
    return opened;
  }
  let connection = connect();
  function close(): void {
    statements.clear();
    connection.close();
  }

  const execute: Execute = async ({ sql, args }) => {
    try {
      const { run, write } = statements.get(sql) ?? { run: prepare(connection, sql), write: classifyWrite(sql) };
      statements.set(sql, { run, write });
      const result = run(args.map((value) => (typeof value === 'boolean' ? Number(value) : value)));
      if (write && result.rowsAffected + result.rows.length > 0) {
        if (uncommitted) uncommitted.push(write);
        else afterCommit([write]);
      }
      return result;
    } catch (error) {
      statements.delete(sql);
      if (error instanceof Libsql.SqliteError && error.code.startsWith('SQLITE_BUSY')) {
        close();
        connection = connect();
      }
      throw error;
    }
  };

  async function executeMultiple(sql: string): Promise<void> {
    try {
      connection.exec(sql);
    } finally {
      // Asking a closed connection about its transaction would abort the process.
      if (connection.open && connection.inTransaction) connection.exec('ROLLBACK');
    }
  }

  return {
    execute,
    executeMultiple,
    async transaction() {
      await execute({ sql: 'BEGIN IMMEDIATE', args: [] });
      const writes: Write[] = [];
      uncommitted = writes;
      function end(sql: string): Promise<void> {
        uncommitted = undefined;
        return executeMultiple(sql);
      }
      return {
        execute,
        async commit() {
          // Marked in the same commit, so that a crash before the erasure leaves it to the next start.
          await end(needsVacuum(listDeleted(writes)) ? `${MARK_UNERASED}; COMMIT` : 'COMMIT');
          afterCommit(writes);
        },
        rollback: () => end('ROLLBACK'),
      };
    },
    close,
  };
}
