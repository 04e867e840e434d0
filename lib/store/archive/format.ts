// An export is gzipped JSON Lines: a header, a line for each row, and a last line with a digest of all before it.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { version as release } from '../../../package.json';
import type { Migration } from '../migrate';
import { type ReadRows, tablesAfter } from './tables';

export const FORMAT = 'harmflow-workspace';
/** Of the lines' layout. A change to the tables needs no new one, since the header names the migrations. */
export const VERSION = 1;

/** What every version's header has, so that a newer file is known for one. */
export const labelSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
export const headerSchema = labelSchema.extend({ release: z.string().max(40), migrations: z.array(z.string()).min(1) });
export const lineSchema = z.union([
  z.strictObject({ table: z.string(), row: z.unknown() }),
  z.strictObject({ sha256: z.string() }),
]);

/** Rows by table. */
export type Counts = Record<string, number>;

/** The text of an export, in pieces. It fills in `counts` as it goes. */
export async function* textOf(
  rowsOf: ReadRows,
  migrations: readonly Migration[],
  counts: Counts,
): AsyncGenerator<string> {
  const hash = createHash('sha256');
  function line(value: unknown): string {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  }
  yield line({ format: FORMAT, version: VERSION, release, migrations: migrations.map(({ name }) => name) });
  for (const table of tablesAfter(migrations)) {
    for await (const rows of rowsOf(table)) {
      counts[table.name] = (counts[table.name] ?? 0) + rows.length;
      yield rows.map((row) => line({ table: table.name, row })).join('');
    }
  }
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}
