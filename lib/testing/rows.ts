import { currentTables, rowStoreAt } from '../store/archive/archive';

/** Every row of a workspace, by table, in an order that is the same on either database. */
export async function rowsAt({ home, postgresUrl }) {
  return (await rowStoreAt(home, postgresUrl)).read(async (rowsOf) => {
    const all = {};
    for (const table of currentTables()) {
      const lines = [];
      for await (const rows of rowsOf(table)) lines.push(...rows.map((row) => JSON.stringify(row)));
      all[table.name] = lines.sort();
    }
    return all;
  });
}
