import { writeFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InputError } from '../../support/errors';
import { reasonOf, replacementFor } from '../../support/files';
import migrations from '../generated/migrations.json';
import { type Counts, textOf } from './format';
import type { RowStore } from './row-store';
import { sqliteRows } from './sqlite-rows';
import { type Staged, stage } from './stage';
import { type Table, tablesAfter } from './tables';

export const currentTables = (): Table[] => tablesAfter(migrations.sqlite);

export const rowStoreAt = async (home: string, postgresUrl?: string): Promise<RowStore> =>
  postgresUrl ? (await import('./postgres-rows')).postgresRows(postgresUrl) : sqliteRows(home);

export const readArchive = (file: string): Promise<Staged> => stage(file, migrations.sqlite);

async function write(store: RowStore, file: string): Promise<Counts> {
  const counts: Counts = {};
  const replacement = replacementFor(file);
  try {
    await store.read((rows) =>
      pipeline(textOf(rows, migrations.sqlite, counts), createGzip(), async (chunks: AsyncIterable<Buffer>) => {
        for await (const chunk of chunks) writeFileSync(replacement.descriptor, chunk);
      }),
    );
    replacement.keep();
    return counts;
  } finally {
    replacement.drop();
  }
}

/** The file appears whole or not at all, and only its owner can read it. */
export const writeArchive = (store: RowStore, file: string): Promise<Counts> =>
  write(store, file).catch((cause: NodeJS.ErrnoException) => {
    throw cause.syscall ? new InputError(`Cannot write ${file}: ${reasonOf(cause)}.`, { cause }) : cause;
  });
