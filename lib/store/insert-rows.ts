import { chunk } from 'es-toolkit';
import type { Transaction } from './database';

/** A statement can take only so many values. */
const MAX_VALUES = 900;

export const countRowsPerStatement = (columns: readonly string[]): number => Math.floor(MAX_VALUES / columns.length);

interface InsertOptions {
  skipDuplicates?: boolean;
  /** The SQL that follows `ON CONFLICT`. */
  onConflict?: string;
}

/**
 * For what every run writes: Prisma would plan a `createMany` anew each time, which takes longer than the write.
 * Nor will `Prisma.join` do: the web app's bundles each hold a copy of its class, which the shared client does not know.
 */
export async function insertRows(
  database: Transaction,
  table: string,
  columns: readonly string[],
  rows: (string | number)[][],
  { skipDuplicates = false, onConflict = skipDuplicates ? 'DO NOTHING' : '' }: InsertOptions = {},
): Promise<void> {
  const into = `INSERT INTO "${table}" (${columns.map((column) => `"${column}"`).join(', ')})`;
  for (const some of chunk(rows, countRowsPerStatement(columns))) {
    const places = some.map((_, row) => `(${columns.map((_, at) => `$${row * columns.length + at + 1}`).join(', ')})`);
    const sql = `${into} VALUES ${places.join(', ')}${onConflict && ` ON CONFLICT ${onConflict}`}`;
    await database.$executeRawUnsafe(sql, ...some.flat());
  }
}
