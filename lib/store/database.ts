import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, isInputError, messageOf } from '../support/errors';
import { PrismaClient } from './generated/client/client';
import migrations from './generated/migrations.json';
import { migrate } from './migrate';
import { Sqlite } from './sqlite';

export type Database = PrismaClient;

export function openDatabase(home: string, busyTimeout = 10_000): Database {
  const file = join(home, 'harmflow.db');
  try {
    // It holds a map of a company's weak points, so other accounts may not read it.
    mkdirSync(home, { recursive: true, mode: 0o700 });
    migrate(file, migrations);
  } catch (cause) {
    if (isInputError(cause)) throw cause;
    throw new InputError(`Cannot open ${file}: ${messageOf(cause)}. HARMFLOW_HOME sets where data is kept.`, { cause });
  }
  return new PrismaClient({
    adapter: new Sqlite({ url: pathToFileURL(file).href, timeout: busyTimeout }),
    transactionOptions: { maxWait: 15_000, timeout: 15_000 },
  });
}

export const closeDatabase = (database: Database): Promise<void> => database.$disconnect();
