import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { PrismaLibSql } from '@prisma/adapter-libsql';
import type Libsql from 'libsql';
import { prepareDataFolder } from '../support/data-folder';
import { InputError, isInputError, messageOf } from '../support/errors';
import { createPrivate, restrictToOwner } from '../support/files';
import { explaining } from './faults';
import migrations from './generated/migrations.json';
import { PrismaClient } from './generated/sqlite/client';
import { MIGRATIONS_TABLE, type Migration, pendingIn, TRANSACTION_LIMITS } from './migrate';
import { sqliteClient } from './sqlite-client';
import { connectSqlite } from './sqlite-connection';
import { eraseDeleted, isErased } from './sqlite-erase';
import { explainSqlite } from './sqlite-faults';

type Client = ReturnType<PrismaLibSql['createClient']>;

class Sqlite extends PrismaLibSql {
  override createClient({ url, timeout }: Parameters<PrismaLibSql['createClient']>[0]): Client {
    // The adapter uses no other member.
    return sqliteClient(realpathSync(fileURLToPath(url)), timeout) as unknown as Client;
  }
}

/** Applies the migrations that an open database lacks: all of them, or none. */
export function applyMigrations(database: Libsql.Database, place: string, known: readonly Migration[]): void {
  try {
    // Foreign keys go off before the transaction, or rebuilding a table would delete its children.
    database.exec('PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE');
    database.exec(MIGRATIONS_TABLE);
    const pending = pendingIn(place, database.prepare('SELECT name FROM _migrations').pluck().all(), known);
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

export function migrate(file: string, known: readonly Migration[]): void {
  const database = connectSqlite(file);
  try {
    database.exec('PRAGMA journal_mode = WAL');
    applyMigrations(database, file, known);
    if (!isErased(database)) eraseDeleted(file);
  } finally {
    database.close();
  }
}

export const sqliteFile = (home: string): string => join(home, 'harmflow.db');

/** SQLite gives new side files the database's mode, and keeps them beside the real file if that is a link. */
export function restrictSqliteFiles(home: string): void {
  if (!existsSync(sqliteFile(home))) return;
  const file = realpathSync(sqliteFile(home));
  for (const ending of ['', '-wal', '-shm', '-journal']) restrictToOwner(file + ending);
}

export function openSqlite(home: string, busyTimeout = 10_000): PrismaClient {
  const file = sqliteFile(home);
  const explain = explainSqlite(file);
  try {
    prepareDataFolder(home);
    createPrivate(file);
    restrictSqliteFiles(home);
    migrate(file, migrations.sqlite);
  } catch (error) {
    const cause = explain(error);
    if (isInputError(cause)) throw cause;
    throw new InputError(`Cannot open ${file}: ${messageOf(cause)}. HARMFLOW_HOME sets where data is kept.`, { cause });
  }
  const adapter = explaining(new Sqlite({ url: pathToFileURL(file).href, timeout: busyTimeout }), explain);
  return new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS });
}
