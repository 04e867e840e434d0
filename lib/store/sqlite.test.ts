import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Libsql from 'libsql';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { scratchFolder } from '../testing/files';
import { closeDatabase } from './database';
import { migrate, openSqlite } from './sqlite';
import { listTargets, saveTarget } from './targets';

let home: ReturnType<typeof scratchFolder>;
beforeEach(() => {
  home = scratchFolder();
});
afterEach(() => home.remove());

const file = () => join(home.path, 'harmflow.db');
const tables = () => new Libsql(file()).prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
const first = { name: '1', sql: 'CREATE TABLE a (x)' };

it('has a migration for the schema as it stands', () => {
  expect(readFileSync('prisma/migrations/schema.snapshot', 'utf8')).toBe(readFileSync('prisma/schema.prisma', 'utf8'));
});

it('applies each migration once, and all of a batch or none', () => {
  migrate(file(), [first]);
  migrate(file(), [first]);
  expect(() =>
    migrate(file(), [first, { name: '2', sql: 'CREATE TABLE b (x)' }, { name: '3', sql: 'NONSENSE' }]),
  ).toThrow();
  expect(tables()).toEqual(['_migrations', 'a']);
});

it('refuses a database from a newer release', () => {
  migrate(file(), [first]);
  expect(() => openSqlite(home.path)).toThrow('written by a newer HarmFlow');
});

it('does not lose the write that follows a busy error', async () => {
  const database = openSqlite(home.path, 50);
  const target = (name) => ({ kind: 'model', name, model: 'mock', baseUrl: 'http://127.0.0.1:1' });
  await listTargets(database);
  const other = new Libsql(file());
  other.exec('BEGIN IMMEDIATE');
  await expect(saveTarget(database, target('refused'))).rejects.toThrow();
  other.exec('COMMIT');
  await saveTarget(database, target('kept'));
  expect(other.prepare('SELECT name FROM Target').pluck().all()).toEqual(['kept']);
  await closeDatabase(database);
});
