import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { InputError, isInputError } from '../support/errors';
import { explaining, reportOf } from './faults';
import migrations from './generated/migrations.json';
import { PrismaClient } from './generated/postgresql/client';
import type { PrismaClient as SqliteClient } from './generated/sqlite/client';
import { MIGRATIONS_TABLE, type Migration, pendingIn, TRANSACTION_LIMITS } from './migrate';
import { checkUrl, explainPostgres, PLACE } from './postgres-faults';

const CONNECT_MS = 10_000;

/** A connection of its own, which the caller ends. */
export async function connect(connectionString: string): Promise<pg.Client> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: CONNECT_MS });
  // A lost connection fails the next query too, and with no listener it would end the process.
  await client.on('error', () => {}).connect();
  return client;
}

/** Applies the migrations that a database lacks: all of them, or none. Of several processes, one does it. */
export async function migrate(connectionString: string, known: readonly Migration[]): Promise<void> {
  const client = await connect(connectionString);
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
  checkUrl(connectionString);
  try {
    await migrate(connectionString, migrations.postgresql);
  } catch (cause) {
    const error = explainPostgres(cause);
    throw isInputError(error) ? error : new InputError(`${PLACE} cannot be opened: ${reportOf(cause).message}.`);
  }
  const options = { connectionString, connectionTimeoutMillis: TRANSACTION_LIMITS.maxWait };
  const adapter = explaining(new PrismaPg(options), explainPostgres);
  return new PrismaClient({ adapter, transactionOptions: TRANSACTION_LIMITS }) as unknown as SqliteClient;
}
