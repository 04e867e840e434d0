import { createHash } from 'node:crypto';
import type Libsql from 'libsql';
import { ZodError } from 'zod';
import { InputError, isInputError, messageOf } from '../../support/errors';
import { reasonOf } from '../../support/files';
import { isStorageFault } from '../../support/storage-faults';
import type { Migration } from '../migrate';
import { applyMigrations } from '../sqlite';
import { explainSqlite } from '../sqlite-faults';
import { type Counts, headerSchema, labelSchema, lineSchema, VERSION } from './format';
import { linesOf } from './lines';
import { PLACE, scratchDatabase } from './scratch';
import { inserterInto, rowsIn } from './sqlite-rows';
import { type ReadRows, rowSchemaOf, tablesAfter } from './tables';

/** An export that was read whole, found sound, and brought up to this release's tables. */
export interface Staged {
  rows: ReadRows;
  counts: Counts;
  close(): void;
}

/** The migrations that the database had when it was exported. */
function migrationsIn(file: string, header: unknown, known: readonly Migration[]): Migration[] {
  const newer = new InputError(`${file} was exported by a newer HarmFlow. Upgrade HarmFlow to import it.`);
  if (labelSchema.parse(header).version > VERSION) throw newer;
  const { migrations } = headerSchema.parse(header);
  if (migrations.some((name, at) => name !== known[at]?.name)) throw newer;
  return known.slice(0, migrations.length);
}

/** Makes the tables as they then were. Answers with what checks a row and puts it in one. */
function prepare(database: Libsql.Database, migrations: Migration[]): (table: string, row: unknown) => void {
  applyMigrations(database, PLACE, migrations);
  const tables = new Map(
    tablesAfter(migrations).map((table) => [
      table.name,
      { schema: rowSchemaOf(table), insert: inserterInto(database, table) },
    ]),
  );
  database.exec('BEGIN');
  return (name, row) => {
    const table = tables.get(name);
    if (!table) throw new Error('its table is unknown');
    table.insert(table.schema.parse(row));
  };
}

function refusal(file: string, line: number, cause: unknown): InputError {
  const fault = explainSqlite(PLACE)(cause);
  if (isInputError(cause)) return cause;
  if (isStorageFault(fault)) return fault;
  const { syscall, code } = cause as NodeJS.ErrnoException;
  if (syscall) return new InputError(`${file}: ${reasonOf(cause)}.`);
  const isZip = code?.startsWith('Z_');
  if (line === 1 && (!isZip || /header/.test(messageOf(cause))))
    return new InputError(`${file} is not a file that \`harmflow export\` wrote.`);
  const [issue] = cause instanceof ZodError ? cause.issues : [];
  const reason = issue ? [...issue.path, issue.message].join(': ') : messageOf(cause);
  return damaged(file, isZip ? reason : `line ${line}: ${reason}`);
}

const damaged = (file: string, reason: string): InputError =>
  new InputError(`${file} is damaged (${reason}). Nothing was imported.`);

async function load(database: Libsql.Database, file: string, known: readonly Migration[]): Promise<Counts> {
  const [hash, counts]: [ReturnType<typeof createHash>, Counts] = [createHash('sha256'), {}];
  let insert: ReturnType<typeof prepare> | undefined;
  let [number, digest]: [number, string?] = [1];
  try {
    for await (const bytes of linesOf(file)) {
      if (digest) throw new Error('it comes after the end');
      const value: unknown = JSON.parse(bytes.toString());
      const line = insert && lineSchema.parse(value);
      if (!line) insert = prepare(database, migrationsIn(file, value, known));
      else if ('sha256' in line) digest = line.sha256;
      else {
        insert?.(line.table, line.row);
        counts[line.table] = (counts[line.table] ?? 0) + 1;
      }
      if (!digest) hash.update(bytes);
      number++;
    }
  } catch (cause) {
    throw refusal(file, number, cause);
  }
  if (!digest) throw damaged(file, 'it was cut short');
  if (digest !== hash.digest('hex')) throw damaged(file, 'it was changed after it was written');
  if (database.prepare('SELECT 1 FROM pragma_foreign_key_check LIMIT 1').all().length > 0)
    throw damaged(file, 'a row refers to one that is missing');
  database.exec('COMMIT');
  return counts;
}

/**
 * Reads an export into a database of its own, so that no workspace is touched until all of it has passed. An older
 * release's rows then go through the same migrations as its database would.
 */
export async function stage(file: string, known: readonly Migration[]): Promise<Staged> {
  const { database, close } = scratchDatabase();
  try {
    const counts = await load(database, file, known);
    applyMigrations(database, PLACE, known);
    return { rows: rowsIn(database), counts, close };
  } catch (error) {
    close();
    throw explainSqlite(PLACE)(error);
  }
}
