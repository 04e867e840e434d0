import { listCurrentArchiveTables, openRawRowStore } from '../store/archive/archive';

/** Every row of a workspace, by table, in an order that is the same on either database. */
export async function readAllDatabaseRows({ home, postgresUrl }) {
  return (await openRawRowStore(home, postgresUrl)).read(async (readRows) => {
    const all = {};
    for (const table of listCurrentArchiveTables()) {
      const lines = [];
      for await (const rows of readRows(table)) lines.push(...rows.map((row) => JSON.stringify(row)));
      all[table.name] = lines.sort();
    }
    return all;
  });
}
