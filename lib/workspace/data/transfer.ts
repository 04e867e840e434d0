import { existsSync, realpathSync, statSync } from 'node:fs';
import {
  listCurrentArchiveTables,
  openRawRowStore,
  readWorkspaceArchive,
  writeWorkspaceArchive,
} from '../../store/archive/archive';
import type { RowCountsByTable } from '../../store/archive/format';
import type { ArchiveRow, TableRowReader } from '../../store/archive/tables';
import { closeDatabase, openDatabase } from '../../store/database';
import { getSqliteFilePath } from '../../store/sqlite';
import { InputError } from '../../support/errors';
import { formatList } from '../../support/text';
import { loadLiveProcesses } from '../processes/presence';
import { hasUserData } from './own-work';

export interface WorkspaceStorage {
  home: string;
  postgresUrl?: string;
}

function assertCanWriteFile({ home }: WorkspaceStorage, file: string, replaces: boolean): void {
  if (!existsSync(file)) return;
  if (!statSync(file).isFile()) throw new InputError(`${file} is not a file. Give the name of one to write.`);
  if (existsSync(home) && realpathSync(file).startsWith(getSqliteFilePath(realpathSync(home))))
    throw new InputError(`${file} is the workspace's own database. Choose another name.`);
  if (!replaces) throw new InputError(`${file} is there already. Choose another name, or pass --replace.`);
}

/** Writes the workspace as it stands at one moment. It stores nothing, so it works when the workspace's disk is full. */
export async function exportWorkspace(
  storage: WorkspaceStorage,
  file: string,
  replaces = false,
): Promise<RowCountsByTable> {
  const { home, postgresUrl } = storage;
  // An empty export would pass for a backup.
  if (!postgresUrl && !existsSync(getSqliteFilePath(home)))
    throw new InputError(`There is no workspace in ${home}. HARMFLOW_HOME or DATABASE_URL says where it is.`);
  assertCanWriteFile(storage, file, replaces);
  await closeDatabase(await openDatabase(home, postgresUrl));
  return writeWorkspaceArchive(await openRawRowStore(home, postgresUrl), file);
}

/** Another process would go on with campaigns and catalogues that are no longer there. */
async function assertNotInUse({ home, postgresUrl }: WorkspaceStorage): Promise<void> {
  const database = await openDatabase(home, postgresUrl);
  const others = await loadLiveProcesses(database).finally(() => closeDatabase(database));
  const named = formatList(others.map(({ pid, host }) => `process ${pid} on ${host}`));
  if (named) throw new InputError(`HarmFlow is using this workspace (${named}). Stop it, and import again.`);
}

const pauseIfRunning = (campaign: ArchiveRow): ArchiveRow =>
  campaign.status === 'running'
    ? { ...campaign, status: 'paused', note: 'It was running when it was exported.', driver: null }
    : campaign;

/** The original may still be running, and a copy that went on unasked would pay for every run again. */
const withCampaignsPaused = (readRows: TableRowReader): TableRowReader =>
  async function* (table) {
    for await (const rows of readRows(table)) yield table.name === 'Campaign' ? rows.map(pauseIfRunning) : rows;
  };

/**
 * Replaces the workspace with the file's contents, or changes nothing. Existing user data is deleted only if `replaces`
 * is set.
 */
export async function importWorkspace(
  storage: WorkspaceStorage,
  file: string,
  replaces = false,
): Promise<RowCountsByTable> {
  const staged = await readWorkspaceArchive(file);
  try {
    await assertNotInUse(storage);
    const [store, tables] = [await openRawRowStore(storage.home, storage.postgresUrl), listCurrentArchiveTables()];
    await store.replace(tables, withCampaignsPaused(staged.rows), async (old) => {
      if (replaces || !(await hasUserData(tables, old))) return;
      throw new InputError(
        'This workspace holds work of its own, and an import does not merge. Import into a new folder or database, ' +
          'or pass --replace to delete what is here.',
      );
    });
    return staged.counts;
  } finally {
    staged.close();
  }
}
