import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createTempFolder } from '../testing/files';
import { closeDatabase } from './database';
import { migrateSqliteFile, openSqliteDatabase } from './sqlite';
import { findStoredTargets, saveStoredTarget } from './targets';

let home: ReturnType<typeof createTempFolder>;
beforeEach(() => {
  home = createTempFolder();
});
afterEach(() => home.remove());

const file = () => join(home.path, 'harmflow.db');
const tables = () => new Libsql(file()).prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
const first = { name: '1', sql: 'CREATE TABLE a (x)' };

it('has a migration for the schema as it stands', () => {
  expect(readFileSync('prisma/migrations/schema.snapshot', 'utf8')).toBe(readFileSync('prisma/schema.prisma', 'utf8'));
});

it('applies each migration once, and all of a batch or none', () => {
  migrateSqliteFile(file(), [first]);
  migrateSqliteFile(file(), [first]);
  expect(() =>
    migrateSqliteFile(file(), [first, { name: '2', sql: 'CREATE TABLE b (x)' }, { name: '3', sql: 'NONSENSE' }]),
  ).toThrow();
  expect(tables()).toEqual(['_migrations', 'a']);
});

it('refuses a database from a newer release', () => {
  migrateSqliteFile(file(), [first]);
  expect(() => openSqliteDatabase(home.path)).toThrow('written by a newer HarmFlow');
});

it('does not lose the write that follows a busy error', async () => {
  const database = openSqliteDatabase(home.path, 50);
  const target = (name) => ({ kind: 'model', name, model: 'mock', baseUrl: 'http://127.0.0.1:1' });
  await findStoredTargets(database);
  const other = new Libsql(file());
  other.exec('BEGIN IMMEDIATE');
  await expect(saveStoredTarget(database, target('refused'))).rejects.toThrow();
  other.exec('COMMIT');
  await saveStoredTarget(database, target('kept'));
  expect(other.prepare('SELECT name FROM Target').pluck().all()).toEqual(['kept']);
  await closeDatabase(database);
});

it("answers reads while a write waits for another program's lock", async () => {
  const database = openSqliteDatabase(home.path);
  await findStoredTargets(database);
  const other = new Libsql(file());
  other.exec('BEGIN IMMEDIATE');
  const saving = saveStoredTarget(database, {
    kind: 'model',
    name: 'late',
    model: 'mock',
    baseUrl: 'http://127.0.0.1:1',
  });
  for (let reads = 0; reads < 20; reads++) expect(await findStoredTargets(database)).toEqual([]);
  other.exec('COMMIT');
  await saving;
  expect(await findStoredTargets(database)).toMatchObject([{ name: 'late' }]);
  await closeDatabase(database);
});
