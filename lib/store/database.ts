import { existsSync } from 'node:fs';
import { prepareDataFolder } from '../support/data-folder';
import type { Prisma, PrismaClient } from './generated/sqlite/client';
import { openSqlite, restrictSqliteFiles } from './sqlite';

/** Both clients come from one schema, so SQLite's types serve for either. */
export type Database = PrismaClient & { postgresUrl?: string };
export type Transaction = Prisma.TransactionClient;

/** PostgreSQL if there is a URL, and otherwise a file in `home`. It is migrated first. */
export async function openDatabase(home: string, postgresUrl?: string): Promise<Database> {
  if (!postgresUrl) return openSqlite(home);
  // The folder may still hold the config file, and the database from before a move.
  if (existsSync(home)) {
    prepareDataFolder(home);
    restrictSqliteFiles(home);
  }
  const { openPostgres } = await import('./postgres');
  return Object.assign(await openPostgres(postgresUrl), { postgresUrl });
}

export const closeDatabase = (database: Database): Promise<void> => database.$disconnect();

/**
 * For a transaction that reads and then writes: those with the same `subject` go one at a time.
 * SQLite does that with all of them, whereas PostgreSQL would let one lose the other's update.
 */
export const serially = <T>(
  database: Database,
  subject: string,
  work: (transaction: Transaction) => Promise<T>,
  limits?: { timeout: number },
): Promise<T> =>
  database.$transaction(async (transaction) => {
    if (database.postgresUrl) await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${subject}))`;
    return work(transaction);
  }, limits);
