// An export is gzipped JSON Lines: a header, a line for each row, and a last line with a digest of all before it.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { version as release } from '../../../package.json';
import type { DatabaseMigration } from '../migrate';
import { listTablesAfterMigrations, type TableRowReader } from './tables';

const ARCHIVE_FORMAT_NAME = 'harmflow-workspace';
/**
 * The version of the line layout. A change to the tables needs no new version, since the header lists the migrations.
 */
export const ARCHIVE_FORMAT_VERSION = 1;

/** The header fields that every version has, so that a file from a newer version can be recognised. */
export const archiveVersionSchema = z.object({ format: z.literal(ARCHIVE_FORMAT_NAME), version: z.int().min(1) });
export const archiveHeaderSchema = archiveVersionSchema.extend({
  release: z.string().max(40),
  migrations: z.array(z.string()).min(1),
});
export const archiveLineSchema = z.union([
  z.strictObject({ table: z.string(), row: z.unknown() }),
  z.strictObject({ sha256: z.string() }),
]);

export type RowCountsByTable = Record<string, number>;

/** The text of an export, in pieces. It fills in `counts` as it goes. */
export async function* generateArchiveText(
  readRows: TableRowReader,
  migrations: readonly DatabaseMigration[],
  counts: RowCountsByTable,
): AsyncGenerator<string> {
  const hash = createHash('sha256');
  function toHashedLine(value: unknown): string {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  }
  yield toHashedLine({
    format: ARCHIVE_FORMAT_NAME,
    version: ARCHIVE_FORMAT_VERSION,
    release,
    migrations: migrations.map(({ name }) => name),
  });
  for (const table of listTablesAfterMigrations(migrations)) {
    for await (const rows of readRows(table)) {
      counts[table.name] = (counts[table.name] ?? 0) + rows.length;
      yield rows.map((row) => toHashedLine({ table: table.name, row })).join('');
    }
  }
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}
