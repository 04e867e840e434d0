import Database from 'libsql';
import { InputError } from '../support/errors';

export interface Migration {
  name: string;
  sql: string;
}

/** Applies the migrations that a database lacks: all of them, or none. */
export function migrate(file: string, migrations: readonly Migration[]): void {
  const database = new Database(file);
  try {
    // Foreign keys go off before the transaction, or rebuilding a table would delete its children.
    database.exec('PRAGMA busy_timeout = 15000; PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE');
    database.exec('CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)');
    const applied = database.prepare('SELECT name FROM _migrations').pluck().all();
    if (applied.some((name) => !migrations.some((migration) => migration.name === name))) {
      throw new InputError(`${file} was written by a newer HarmFlow. Upgrade, or set HARMFLOW_HOME to another folder.`);
    }
    const pending = migrations.filter(({ name }) => !applied.includes(name));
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
    database.close();
  }
}
