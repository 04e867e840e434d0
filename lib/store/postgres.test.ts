import pg from 'pg';
import { expect, it } from 'vitest';
import { createTestDatabase } from '../testing/workspace';
import { closeDatabase, openDatabase } from './database';
import { migratePostgres } from './postgres';

const first = { name: '1', sql: 'CREATE TABLE a (x int)' };

it('applies each migration once, and all of a batch or none', async () => {
  const url = await createTestDatabase();
  await Promise.all([migratePostgres(url, [first]), migratePostgres(url, [first])]);
  const broken = [first, { name: '2', sql: 'CREATE TABLE b (x int)' }, { name: '3', sql: 'NONSENSE' }];
  await expect(migratePostgres(url, broken)).rejects.toThrow('syntax error');
  const client = new pg.Client(url);
  await client.connect();
  const { rows } = await client.query("SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1");
  await client.end();
  expect(rows.map(({ tablename }) => tablename)).toEqual(['_migrations', 'a']);
});

it('refuses a database from a newer release', async () => {
  const url = await createTestDatabase();
  await migratePostgres(url, [first]);
  await expect(openDatabase('', url).then(closeDatabase)).rejects.toThrow('written by a newer HarmFlow');
});

it('says why a database cannot be opened, and never repeats its password', async () => {
  const url = (await createTestDatabase()).replace('harmflow@', 'harmflow:hunter2@');
  const { message } = await openDatabase('', `${url}_absent`).catch((error) => error);
  expect(message).toMatch(/^The database in DATABASE_URL cannot be opened: database ".*" does not exist\.$/);
  await expect(openDatabase('', 'mysql://hunter2')).rejects.toThrow('must start with postgresql://');
});
