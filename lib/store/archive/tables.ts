import Libsql from 'libsql';
import { z } from 'zod';
import type { Migration } from '../migrate';
import { applyMigrations } from '../sqlite';

/** What a value of each of SQLite's declared types looks like in an export, whichever database it came from. */
const VALUES = {
  TEXT: z.string().refine((text) => !text.includes('\0'), 'Text cannot hold a NUL'),
  INTEGER: z.int(),
  REAL: z.number(),
  BOOLEAN: z.boolean(),
  DATETIME: z.iso.datetime(),
};

const columnSchema = z.object({ name: z.string(), type: z.object(VALUES).keyof(), notnull: z.number() });
export type Column = z.infer<typeof columnSchema>;

export interface Table {
  name: string;
  columns: Column[];
}

export type Value = string | number | boolean | null;
export type Row = Record<string, Value>;

/** One unchanging state of a workspace, a few rows at a time. */
export type ReadRows = (table: Table) => AsyncIterable<Row[]>;

/** How many rows are in memory at once. */
export const PAGE = 100;

/** These say how one database stands, and hold none of the user's work. */
const LEFT_OUT = ['_migrations', 'Process'];

export const quoted = (name: string): string => `"${name}"`;
export const columnsOf = ({ columns }: Table): string => columns.map(({ name }) => quoted(name)).join(', ');

/** The migrations say what tables there are, so a new model needs no code here. */
export function tablesAfter(migrations: readonly Migration[]): Table[] {
  const database = new Libsql(':memory:');
  try {
    applyMigrations(database, 'An empty database', migrations);
    const listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
    const names = z.array(z.string()).parse(database.prepare(listing).pluck().all());
    return names
      .filter((name) => !LEFT_OUT.includes(name))
      .map((name) => ({
        name,
        columns: z.array(columnSchema).parse(database.prepare(`PRAGMA table_info(${quoted(name)})`).all()),
      }));
  } finally {
    database.close();
  }
}

export const rowSchemaOf = ({ columns }: Table): z.ZodType<Row> =>
  z.strictObject(
    Object.fromEntries(
      columns.map(({ name, type, notnull }) => [name, notnull ? VALUES[type] : VALUES[type].nullable()]),
    ),
  );

/** Both databases keep times in UTC, and neither always says so. */
export const isoTime = (stored: string | number): string =>
  new Date(typeof stored === 'string' ? stored.replace(/ ([\d:.]+)$/, 'T$1Z') : stored).toISOString();
