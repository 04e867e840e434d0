import pg from 'pg';
import { connect } from '../postgres';
import { explainPostgres } from '../postgres-faults';
import type { RowStore } from './row-store';
import { columnsOf, isoTime, PAGE, quoted, type ReadRows } from './tables';

const rowsIn = (client: pg.Client): ReadRows =>
  async function* (table) {
    const cursor = quoted(`rows of ${table.name}`);
    await client.query(`DECLARE ${cursor} NO SCROLL CURSOR FOR SELECT ${columnsOf(table)} FROM ${quoted(table.name)}`);
    for (;;) {
      const { rows } = await client.query(`FETCH ${PAGE} FROM ${cursor}`);
      if (rows.length === 0) return;
      yield rows;
    }
  };

const FOREIGN_KEYS = `
  SELECT format('ALTER TABLE %s ALTER CONSTRAINT %I', conrelid::regclass, conname) AS alter
  FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])`;

export function postgresRows(url: string): RowStore {
  async function within<T>(begin: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
    let client: pg.Client | undefined;
    try {
      client = await connect(url);
      // The driver would take these for local times.
      client.setTypeParser(pg.types.builtins.TIMESTAMP, isoTime);
      await client.query(`${begin}; SET LOCAL DateStyle = ISO`);
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    } catch (error) {
      throw explainPostgres(error);
    } finally {
      await client?.end();
    }
  }
  return {
    read: (work) => within('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', (client) => work(rowsIn(client))),
    replace: (tables, source, check) =>
      within('BEGIN', async (client) => {
        const names = tables.map(({ name }) => quoted(name));
        await client.query(`LOCK TABLE ${names.join(', ')}`);
        await check(rowsIn(client));
        await client.query(`CLOSE ALL; TRUNCATE ${names.join(', ')}`);
        // References are checked at the end, so that no order of tables or rows is needed, even where they form a ring.
        const { rows: keys } = await client.query<{ alter: string }>(FOREIGN_KEYS, [names]);
        for (const { alter } of keys) await client.query(`${alter} DEFERRABLE INITIALLY DEFERRED`);
        for (const table of tables) {
          const [name, columns] = [quoted(table.name), columnsOf(table)];
          const insert = `INSERT INTO ${name} (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::${name}, $1)`;
          for await (const rows of source(table)) await client.query(insert, [JSON.stringify(rows)]);
        }
        await client.query('SET CONSTRAINTS ALL IMMEDIATE');
        for (const { alter } of keys) await client.query(`${alter} NOT DEFERRABLE`);
        // Until it has looked at the new rows, PostgreSQL plans its queries as for empty tables.
        await client.query(`ANALYZE ${names.join(', ')}`);
      }),
  };
}
