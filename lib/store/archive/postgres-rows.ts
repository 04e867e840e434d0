import pg from 'pg';
import { connectPostgres } from '../postgres';
import { translatePostgresError } from '../postgres-faults';
import type { RawRowStore } from './row-store';
import {
  ARCHIVE_ROWS_PER_BATCH,
  formatSqlColumnList,
  quoteSqlIdentifier,
  type TableRowReader,
  toUtcIsoTimestamp,
  UNEXPORTED_DEPENDENT_TABLES,
} from './tables';

const createPostgresRowReader = (client: pg.Client): TableRowReader =>
  async function* (table) {
    const cursor = quoteSqlIdentifier(`rows of ${table.name}`);
    await client.query(
      `DECLARE ${cursor} NO SCROLL CURSOR FOR SELECT ${formatSqlColumnList(table)} FROM ${quoteSqlIdentifier(table.name)}`,
    );
    for (;;) {
      const { rows } = await client.query(`FETCH ${ARCHIVE_ROWS_PER_BATCH} FROM ${cursor}`);
      if (rows.length === 0) return;
      yield rows;
    }
  };

const FOREIGN_KEYS_SQL = `
  SELECT format('ALTER TABLE %s ALTER CONSTRAINT %I', conrelid::regclass, conname) AS alter
  FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[])`;

export function createPostgresRowStore(url: string): RawRowStore {
  async function runInTransaction<T>(begin: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
    let client: pg.Client | undefined;
    try {
      client = await connectPostgres(url);
      // The driver would take these for local times.
      client.setTypeParser(pg.types.builtins.TIMESTAMP, toUtcIsoTimestamp);
      await client.query(`${begin}; SET LOCAL DateStyle = ISO`);
      const result = await work(client);
      await client.query('COMMIT');
      return result;
    } catch (error) {
      throw translatePostgresError(error);
    } finally {
      await client?.end();
    }
  }
  return {
    read: (work) =>
      runInTransaction('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', (client) =>
        work(createPostgresRowReader(client)),
      ),
    replace: (tables, source, check) =>
      runInTransaction('BEGIN', async (client) => {
        const names = tables.map(({ name }) => quoteSqlIdentifier(name));
        await client.query(`LOCK TABLE ${names.join(', ')}`);
        await check(createPostgresRowReader(client));
        await client.query(
          `CLOSE ALL; TRUNCATE ${[...names, ...UNEXPORTED_DEPENDENT_TABLES.map(quoteSqlIdentifier)].join(', ')}`,
        );
        // References are checked at the end, so that no order of tables or rows is needed, even where they form a ring.
        const { rows: keys } = await client.query<{ alter: string }>(FOREIGN_KEYS_SQL, [names]);
        for (const { alter } of keys) await client.query(`${alter} DEFERRABLE INITIALLY DEFERRED`);
        for (const table of tables) {
          const [name, columns] = [quoteSqlIdentifier(table.name), formatSqlColumnList(table)];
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
