import { existsSync } from 'node:fs';
import { prepareDataFolder } from '../support/data-folder';
import type { Prisma, PrismaClient } from './generated/sqlite/client';
import type { DatabaseOutageWatch } from './outage-watch';
import { openSqliteDatabase, restrictSqliteFilesToOwner } from './sqlite';
import { delayWasmOptimisation } from './wasm-tiering';

/** Both clients come from one schema, so SQLite's types serve for either. */
export type Database = PrismaClient & { postgresUrl?: string; outageWatch?: DatabaseOutageWatch };
export type Transaction = Prisma.TransactionClient;

/** PostgreSQL if there is a URL, and otherwise a file in `home`. It is migrated first. */
export async function openDatabase(home: string, postgresUrl?: string): Promise<Database> {
  delayWasmOptimisation();
  if (!postgresUrl) return openSqliteDatabase(home);
  // The folder may still hold the config file, and the database from before a move.
  if (existsSync(home)) {
    prepareDataFolder(home);
    restrictSqliteFilesToOwner(home);
  }
  const { openPostgresDatabase: openPostgres } = await import('./postgres');
  return Object.assign(await openPostgres(postgresUrl), { postgresUrl });
}

export function closeDatabase(database: Database): Promise<void> {
  database.outageWatch?.stop();
  return database.$disconnect();
}

/**
 * Runs a transaction that reads and then writes. Those with the same `subject` run one at a time. SQLite does that for
 * all transactions, but PostgreSQL needs a lock or one would overwrite the other's update.
 */
export const runLockedTransaction = <T>(
  database: Database,
  subject: string,
  work: (transaction: Transaction) => Promise<T>,
  limits?: { timeout: number },
): Promise<T> =>
  database.$transaction(async (transaction) => {
    if (database.postgresUrl) await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${subject}))`;
    return work(transaction);
  }, limits);
