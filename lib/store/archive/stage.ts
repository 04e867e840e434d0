import { createHash } from 'node:crypto';
import type Libsql from 'libsql';
import { ZodError } from 'zod';
import { getErrorMessage, InputError, isInputError } from '../../support/errors';
import { describeSystemError } from '../../support/files';
import { isStorageFault } from '../../support/storage-faults';
import type { DatabaseMigration } from '../migrate';
import { applySqliteMigrations } from '../sqlite';
import { createSqliteErrorTranslator } from '../sqlite-faults';
import {
  ARCHIVE_FORMAT_VERSION,
  archiveHeaderSchema,
  archiveLineSchema,
  archiveVersionSchema,
  type RowCountsByTable,
} from './format';
import { readGzippedLines } from './lines';
import { createTemporaryDatabase, TEMP_FOLDER_LABEL } from './scratch';
import { createSqliteRowInserter, createSqliteRowReader } from './sqlite-rows';
import { createArchiveRowSchema, listTablesAfterMigrations, type TableRowReader } from './tables';

/** An export that has been read into a temporary database, validated, and migrated to this release's tables. */
export interface StagedArchive {
  rows: TableRowReader;
  counts: RowCountsByTable;
  close(): void;
}

/** The migrations that the database had when it was exported. */
function listArchiveMigrations(
  file: string,
  header: unknown,
  known: readonly DatabaseMigration[],
): DatabaseMigration[] {
  const newer = new InputError(`${file} was exported by a newer HarmFlow. Upgrade HarmFlow to import it.`);
  if (archiveVersionSchema.parse(header).version > ARCHIVE_FORMAT_VERSION) throw newer;
  const { migrations } = archiveHeaderSchema.parse(header);
  if (migrations.some((name, at) => name !== known[at]?.name)) throw newer;
  return known.slice(0, migrations.length);
}

/** Creates the tables as they were at export. Returns a function that validates a row and inserts it. */
function prepareStagingTables(
  database: Libsql.Database,
  migrations: DatabaseMigration[],
): (table: string, row: unknown) => void {
  applySqliteMigrations(database, TEMP_FOLDER_LABEL, migrations);
  const tables = new Map(
    listTablesAfterMigrations(migrations).map((table) => [
      table.name,
      { schema: createArchiveRowSchema(table), insert: createSqliteRowInserter(database, table) },
    ]),
  );
  database.exec('BEGIN');
  return (name, row) => {
    const table = tables.get(name);
    if (!table) throw new Error('its table is unknown');
    table.insert(table.schema.parse(row));
  };
}

function toImportError(file: string, line: number, cause: unknown): InputError {
  const fault = createSqliteErrorTranslator(TEMP_FOLDER_LABEL)(cause);
  if (isInputError(cause)) return cause;
  if (isStorageFault(fault)) return fault;
  const { syscall, code } = cause as NodeJS.ErrnoException;
  if (syscall) return new InputError(`${file}: ${describeSystemError(cause)}.`);
  const isZip = code?.startsWith('Z_');
  if (line === 1 && (!isZip || /header/.test(getErrorMessage(cause))))
    return new InputError(`${file} is not a file that \`harmflow export\` wrote.`);
  const [issue] = cause instanceof ZodError ? cause.issues : [];
  const reason = issue ? [...issue.path, issue.message].join(': ') : getErrorMessage(cause);
  return createDamagedError(file, isZip ? reason : `line ${line}: ${reason}`);
}

const createDamagedError = (file: string, reason: string): InputError =>
  new InputError(`${file} is damaged (${reason}). Nothing was imported.`);

async function loadArchiveRows(
  database: Libsql.Database,
  file: string,
  known: readonly DatabaseMigration[],
): Promise<RowCountsByTable> {
  const [hash, counts]: [ReturnType<typeof createHash>, RowCountsByTable] = [createHash('sha256'), {}];
  let insert: ReturnType<typeof prepareStagingTables> | undefined;
  let [number, digest]: [number, string?] = [1];
  try {
    for await (const bytes of readGzippedLines(file)) {
      if (digest) throw new Error('it comes after the end');
      const value: unknown = JSON.parse(bytes.toString());
      const line = insert && archiveLineSchema.parse(value);
      if (!line) insert = prepareStagingTables(database, listArchiveMigrations(file, value, known));
      else if ('sha256' in line) digest = line.sha256;
      else {
        insert?.(line.table, line.row);
        counts[line.table] = (counts[line.table] ?? 0) + 1;
      }
      if (!digest) hash.update(bytes);
      number++;
    }
  } catch (cause) {
    throw toImportError(file, number, cause);
  }
  if (!digest) throw createDamagedError(file, 'it was cut short');
  if (digest !== hash.digest('hex')) throw createDamagedError(file, 'it was changed after it was written');
  if (database.prepare('SELECT 1 FROM pragma_foreign_key_check LIMIT 1').all().length > 0)
    throw createDamagedError(file, 'a row refers to one that is missing');
  database.exec('COMMIT');
  return counts;
}

/**
 * Reads an export into a database of its own, so that no workspace is touched until all of it has passed. An older
 * release's rows then go through the same migrations as its database would.
 */
export async function stageArchiveInTempDatabase(
  file: string,
  known: readonly DatabaseMigration[],
): Promise<StagedArchive> {
  const { database, close } = createTemporaryDatabase();
  try {
    const counts = await loadArchiveRows(database, file, known);
    applySqliteMigrations(database, TEMP_FOLDER_LABEL, known);
    return { rows: createSqliteRowReader(database), counts, close };
  } catch (error) {
    close();
    throw createSqliteErrorTranslator(TEMP_FOLDER_LABEL)(error);
  }
}
