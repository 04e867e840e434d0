import { InputError } from '../support/errors';

export interface DatabaseMigration {
  name: string;
  sql: string;
}

export const CREATE_MIGRATIONS_TABLE_SQL = 'CREATE TABLE IF NOT EXISTS _migrations (name TEXT PRIMARY KEY)';

export const TRANSACTION_TIMEOUTS = { maxWait: 30_000, timeout: 30_000 };

/** The migrations that the database at `place` lacks. */
export function listPendingMigrations(
  place: string,
  applied: readonly unknown[],
  known: readonly DatabaseMigration[],
): DatabaseMigration[] {
  if (applied.some((name) => !known.some((migration) => migration.name === name)))
    throw new InputError(
      `${place} was written by a newer HarmFlow, and was left as it is. Upgrade HarmFlow to open it.`,
    );
  return known.filter(({ name }) => !applied.includes(name));
}
