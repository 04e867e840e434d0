import { existsSync, realpathSync, statSync } from 'node:fs';
import { currentTables, readArchive, rowStoreAt, writeArchive } from '../../store/archive/archive';
import type { Counts } from '../../store/archive/format';
import type { ReadRows, Row } from '../../store/archive/tables';
import { closeDatabase, openDatabase } from '../../store/database';
import { sqliteFile } from '../../store/sqlite';
import { InputError } from '../../support/errors';
import { listOf } from '../../support/text';
import { livingProcesses } from '../processes/presence';
import { holdsOwnWork } from './own-work';

export interface Place {
  home: string;
  postgresUrl?: string;
}

function refuseToOverwrite({ home }: Place, file: string, replaces: boolean): void {
  if (!existsSync(file)) return;
  if (!statSync(file).isFile()) throw new InputError(`${file} is not a file. Give the name of one to write.`);
  if (existsSync(home) && realpathSync(file).startsWith(sqliteFile(realpathSync(home))))
    throw new InputError(`${file} is the workspace's own database. Choose another name.`);
  if (!replaces) throw new InputError(`${file} is there already. Choose another name, or pass --replace.`);
}

/** Writes the workspace as it stands at one moment. It stores nothing, so it works when the workspace's disk is full. */
export async function exportWorkspace(place: Place, file: string, replaces = false): Promise<Counts> {
  const { home, postgresUrl } = place;
  // An empty export would pass for a backup.
  if (!postgresUrl && !existsSync(sqliteFile(home)))
    throw new InputError(`There is no workspace in ${home}. HARMFLOW_HOME or DATABASE_URL says where it is.`);
  refuseToOverwrite(place, file, replaces);
  await closeDatabase(await openDatabase(home, postgresUrl));
  return writeArchive(await rowStoreAt(home, postgresUrl), file);
}

/** Another process would go on with campaigns and catalogues that are no longer there. */
async function refuseIfInUse({ home, postgresUrl }: Place): Promise<void> {
  const database = await openDatabase(home, postgresUrl);
  const others = await livingProcesses(database).finally(() => closeDatabase(database));
  const named = listOf(others.map(({ pid, host }) => `process ${pid} on ${host}`));
  if (named) throw new InputError(`HarmFlow is using this workspace (${named}). Stop it, and import again.`);
}

const paused = (campaign: Row): Row =>
  campaign.status === 'running'
    ? { ...campaign, status: 'paused', note: 'It was running when it was exported.', driver: null }
    : campaign;

/** The original may still be running, and a copy that went on unasked would pay for every run again. */
const withCampaignsPaused = (rowsOf: ReadRows): ReadRows =>
  async function* (table) {
    for await (const rows of rowsOf(table)) yield table.name === 'Campaign' ? rows.map(paused) : rows;
  };

/** Makes the workspace what the file holds, or changes nothing. Work that is there already goes only if it `replaces`. */
export async function importWorkspace(place: Place, file: string, replaces = false): Promise<Counts> {
  const staged = await readArchive(file);
  try {
    await refuseIfInUse(place);
    const [store, tables] = [await rowStoreAt(place.home, place.postgresUrl), currentTables()];
    await store.replace(tables, withCampaignsPaused(staged.rows), async (old) => {
      if (replaces || !(await holdsOwnWork(tables, old))) return;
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
