import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import type Libsql from 'libsql';
import { prepareDataFolder } from '../support/data-folder';
import { getErrorMessage, InputError, isInputError } from '../support/errors';
import { ensurePrivateFile, restrictFileToOwner } from '../support/files';
import { withTranslatedStorageErrors } from './faults';
import migrations from './generated/migrations.json';
import { PrismaClient } from './generated/sqlite/client';
import {
  CREATE_MIGRATIONS_TABLE_SQL,
  type DatabaseMigration,
  listPendingMigrations,
  TRANSACTION_TIMEOUTS,
} from './migrate';
import { createSqliteClient } from './sqlite-client';
import { connectSqlite } from './sqlite-connection';
import { eraseDeletedDataFromDisk, isDeletedDataErased } from './sqlite-erase';
import { createSqliteErrorTranslator } from './sqlite-faults';
import { BLOCKING_WAIT_MS, withLockWaiting } from './sqlite-lock';

type Client = ReturnType<PrismaLibSql['createClient']>;

class SqliteAdapter extends PrismaLibSql {
  override createClient({ url, timeout }: Parameters<PrismaLibSql['createClient']>[0]): Client {
    // The adapter uses no other member.
    return createSqliteClient(realpathSync(fileURLToPath(url)), timeout) as unknown as Client;
  }
}

/** Applies the migrations that an open database lacks: all of them, or none. */
export function applySqliteMigrations(
  database: Libsql.Database,
  place: string,
  known: readonly DatabaseMigration[],
): void {
  try {
    // Foreign keys go off before the transaction, or rebuilding a table would delete its children.
    database.exec('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE');
    database.exec(CREATE_MIGRATIONS_TABLE_SQL);
    const pending = listPendingMigrations(place, database.prepare('SELECT name FROM _migrations').pluck().all(), known);
    for (const { name, sql } of pending) {
      database.exec(sql);
      database.prepare('INSERT INTO _migrations (name) VALUES (?)').run(name);
    }
    if (pending.length > 0 && database.prepare('PRAGMA foreign_key_check').all().length > 0) {
      throw new Error('A migration left rows that refer to nothing, so it was undone.');
    }
    database.exec('COMMIT');
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

export function migrateSqliteFile(file: string, known: readonly DatabaseMigration[]): void {
  const database = connectSqlite(file);
  try {
    database.exec('PRAGMA journal_mode = WAL');
    applySqliteMigrations(database, file, known);
    if (!isDeletedDataErased(database)) eraseDeletedDataFromDisk(file);
  } finally {
    database.close();
  }
}

export const getSqliteFilePath = (home: string): string => join(home, 'harmflow.db');

/** SQLite gives new side files the database's mode, and keeps them beside the real file if that is a link. */
export function restrictSqliteFilesToOwner(home: string): void {
  if (!existsSync(getSqliteFilePath(home))) return;
  const file = realpathSync(getSqliteFilePath(home));
  for (const ending of ['', '-wal', '-shm', '-journal']) restrictFileToOwner(file + ending);
}

export function openSqliteDatabase(home: string, busyTimeout = 10_000): PrismaClient {
  const file = getSqliteFilePath(home);
  const translate = createSqliteErrorTranslator(file);
  try {
    prepareDataFolder(home);
    ensurePrivateFile(file);
    restrictSqliteFilesToOwner(home);
    migrateSqliteFile(file, migrations.sqlite);
  } catch (error) {
    const cause = translate(error);
    if (isInputError(cause)) throw cause;
    throw new InputError(`Cannot open ${file}: ${getErrorMessage(cause)}. HARMFLOW_HOME sets where data is kept.`, {
      cause,
    });
  }
  const adapter = withTranslatedStorageErrors(
    withLockWaiting(new SqliteAdapter({ url: pathToFileURL(file).href, timeout: BLOCKING_WAIT_MS }), busyTimeout),
    translate,
  );
  return new PrismaClient({ adapter, transactionOptions: TRANSACTION_TIMEOUTS });
}
