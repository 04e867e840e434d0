import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { InputError, isInputError, messageOf } from '../support/errors';
import migrations from './generated/migrations.json';
import { PrismaClient } from './generated/postgresql/client';
import type { PrismaClient as SqliteClient } from './generated/sqlite/client';
import { MIGRATIONS_TABLE, type Migration, pendingIn, TRANSACTION_LIMITS } from './migrate';

const PLACE = 'The database in DATABASE_URL';
const CONNECT_MS = 10_000;

/** Applies the migrations that a database lacks: all of them, or none. Of several processes, one does it. */
export async function migrate(connectionString: string, known: readonly Migration[]): Promise<void> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_MS });
  await client.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(hashtext('migrations')); ${MIGRATIONS_TABLE}`);
    const applied = (await client.query('SELECT name FROM _migrations')).rows.map(({ name }) => name);
    for (const { name, sql } of pendingIn(PLACE, applied, known)) {
      await client.query(sql);
      await client.query('INSERT INTO _migrations (name) VALUES ($1)', [name]);
    }
    await client.query('COMMIT');
  } finally {
    await client.end();
  }
}

export async function openPostgres(connectionString: string): Promise<SqliteClient> {
  if (!/^postgres(ql)?:\/\//.test(connectionString))
    throw new InputError('DATABASE_URL must start with postgresql://. Leave it unset to use SQLite.');
  try {
    await migrate(connectionString, migrations.postgresql);
  } catch (error) {
    // The URL may hold a password, so no message repeats it.
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw isInputError(error) ? error : new InputError(`${PLACE} cannot be opened: ${messageOf(cause)}.`);
  }
  const adapter = new PrismaPg({ connectionString, connectionTimeoutMillis: TRANSACTION_LIMITS.maxWait });
  return new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS }) as unknown as SqliteClient;
}
