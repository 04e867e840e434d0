import { writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '../../support/errors';
import { beginAtomicFileWrite, describeSystemError } from '../../support/files';
import migrations from '../generated/migrations.json';
import { generateArchiveText, type RowCountsByTable } from './format';
import type { RawRowStore } from './row-store';
import { createSqliteRowStore } from './sqlite-rows';
import { type StagedArchive, stageArchiveInTempDatabase } from './stage';
import { type ArchiveTable, listTablesAfterMigrations } from './tables';

export const listCurrentArchiveTables = (): ArchiveTable[] => listTablesAfterMigrations(migrations.sqlite);

export const openRawRowStore = async (home: string, postgresUrl?: string): Promise<RawRowStore> =>
  postgresUrl ? (await import('./postgres-rows')).createPostgresRowStore(postgresUrl) : createSqliteRowStore(home);

export const readWorkspaceArchive = (file: string): Promise<StagedArchive> =>
  stageArchiveInTempDatabase(file, migrations.sqlite);

async function writeGzippedArchive(store: RawRowStore, file: string): Promise<RowCountsByTable> {
  const counts: RowCountsByTable = {};
  const replacement = beginAtomicFileWrite(file);
  try {
    await store.read((rows) =>
      pipeline(
        generateArchiveText(rows, migrations.sqlite, counts),
        createGzip(),
        async (chunks: AsyncIterable<Buffer>) => {
          for await (const chunk of chunks) writeFileSync(replacement.descriptor, chunk);
        },
      ),
    );
    replacement.commit();
    return counts;
  } finally {
    replacement.discard();
  }
}

/** The file appears whole or not at all, and only its owner can read it. */
export const writeWorkspaceArchive = (store: RawRowStore, file: string): Promise<RowCountsByTable> =>
  writeGzippedArchive(store, file).catch((cause: NodeJS.ErrnoException) => {
    throw cause.syscall ? new InputError(`Cannot write ${file}: ${describeSystemError(cause)}.`, { cause }) : cause;
  });
