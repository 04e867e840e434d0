import Libsql from 'libsql';
import { z } from 'zod';
import type { DatabaseMigration } from '../migrate';
import { applySqliteMigrations } from '../sqlite';

/** What a value of each of SQLite's declared types looks like in an export, whichever database it came from. */
const VALUE_SCHEMAS = {
  TEXT: z.string().refine((text) => !text.includes('\0'), 'Text cannot hold a NUL'),
  INTEGER: z.int(),
  REAL: z.number(),
  BOOLEAN: z.boolean(),
  DATETIME: z.iso.datetime(),
};

const columnSchema = z.object({ name: z.string(), type: z.object(VALUE_SCHEMAS).keyof(), notnull: z.number() });
export type ArchiveColumn = z.infer<typeof columnSchema>;

export interface ArchiveTable {
  name: string;
  columns: ArchiveColumn[];
}

export type ArchiveCellValue = string | number | boolean | null;
export type ArchiveRow = Record<string, ArchiveCellValue>;

/** Yields a table's rows in batches, all from one snapshot of the database. */
export type TableRowReader = (table: ArchiveTable) => AsyncIterable<ArchiveRow[]>;

/** How many rows are in memory at once. */
export const ARCHIVE_ROWS_PER_BATCH = 100;

/** Their rows refer to exported ones, so an import empties them. */
export const UNEXPORTED_DEPENDENT_TABLES = ['AnalysisPart', 'JudgingClaim'];

/** These tables hold one database's bookkeeping, and none of the user's work. */
const UNEXPORTED_TABLES = ['_migrations', 'GatewayQuestion', 'Process', ...UNEXPORTED_DEPENDENT_TABLES];

export const quoteSqlIdentifier = (name: string): string => `"${name}"`;
export const formatSqlColumnList = ({ columns }: ArchiveTable): string =>
  columns.map(({ name }) => quoteSqlIdentifier(name)).join(', ');

/** The migrations say what tables there are, so a new model needs no code here. */
export function listTablesAfterMigrations(migrations: readonly DatabaseMigration[]): ArchiveTable[] {
  const database = new Libsql(':memory:');
  try {
    applySqliteMigrations(database, 'An empty database', migrations);
    const listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
    const names = z.array(z.string()).parse(database.prepare(listing).pluck().all());
    return names
      .filter((name) => !UNEXPORTED_TABLES.includes(name))
      .map((name) => ({
        name,
        columns: z.array(columnSchema).parse(database.prepare(`PRAGMA table_info(${quoteSqlIdentifier(name)})`).all()),
      }));
  } finally {
    database.close();
  }
}

export const createArchiveRowSchema = ({ columns }: ArchiveTable): z.ZodType<ArchiveRow> =>
  z.strictObject(
    Object.fromEntries(
      columns.map(({ name, type, notnull }) => [name, notnull ? VALUE_SCHEMAS[type] : VALUE_SCHEMAS[type].nullable()]),
    ),
  );

/** Both databases store times in UTC, but sometimes without a time zone. */
export const toUtcIsoTimestamp = (stored: string | number): string =>
  new Date(typeof stored === 'string' ? stored.replace(/ ([\d:.]+)$/, 'T$1Z') : stored).toISOString();
