import Libsql from 'libsql';
import { LRUCache } from 'lru-cache';
import { connectSqlite } from './sqlite-connection';
import { MARK_ERASURE_PENDING_SQL, needsVacuumToErase } from './sqlite-erase';
import {
  classifySqlWrite,
  createAfterCommitHandler,
  listTablesWithDeletions,
  type SqlWriteInfo,
} from './sqlite-writes';

interface StatementResult {
  columns: string[];
  columnTypes: string[];
  rows: unknown[];
  rowsAffected: number;
}

type RunStatement = (values: unknown[]) => StatementResult;
type Execute = (statement: { sql: string; args: unknown[] }) => Promise<StatementResult>;

/** All that Prisma's adapter asks of a client. */
export interface SqliteClient {
  execute: Execute;
  executeMultiple(sql: string): Promise<void>;
  transaction(): Promise<{ execute: Execute; commit(): Promise<void>; rollback(): Promise<void> }>;
  close(): void;
}

function prepareStatement(connection: Libsql.Database, sql: string): RunStatement {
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
export function createSqliteClient(file: string, timeout?: number): SqliteClient {
  const statements = new LRUCache<string, { run: RunStatement; write?: SqlWriteInfo }>({ max: 200 });
  const afterCommit = createAfterCommitHandler(file);
  /** The writes of the open transaction, if there is one. */
  let uncommitted: SqlWriteInfo[] | undefined;
  function connect(): Libsql.Database {
    const opened = connectSqlite(file, timeout);
    // SQLite must be told before a transaction begins whether to sync to disk. So it is told not to, and `afterCommit`
    // syncs when the writes need it.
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
      const { run, write } = statements.get(sql) ?? {
        run: prepareStatement(connection, sql),
        write: classifySqlWrite(sql),
      };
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
      const writes: SqlWriteInfo[] = [];
      uncommitted = writes;
      function end(sql: string): Promise<void> {
        uncommitted = undefined;
        return executeMultiple(sql);
      }
      return {
        execute,
        async commit() {
          // Marked in the same commit, so that a crash before the erasure leaves it to the next start.
          await end(
            needsVacuumToErase(listTablesWithDeletions(writes)) ? `${MARK_ERASURE_PENDING_SQL}; COMMIT` : 'COMMIT',
          );
          afterCommit(writes);
        },
        rollback: () => end('ROLLBACK'),
      };
    },
    close,
  };
}
