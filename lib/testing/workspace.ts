import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterEach, beforeEach, inject } from 'vitest';
import { openWorkspace } from '../workspace/workspace';
import { scratchFolder } from './files';

export const isOnPostgres = Boolean(inject('postgres'));

/** The URL of a new, empty database, or nothing when the tests run on SQLite. */
export async function newDatabase() {
  if (!isOnPostgres) return undefined;
  const [url, name] = [inject('postgres'), `test_${randomUUID().slice(0, 8)}`];
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end());
  return url.replace(/postgres$/, name);
}

/** Gives each test in a file a new workspace. */
export function workspacePerTest() {
  const open = () => openWorkspace({ home: current.home.path, postgresUrl: current.postgresUrl });
  const current = {
    /** As another process would have it. The caller closes it. */
    open,
    async restart() {
      await current.workspace.close();
      current.workspace = await open();
    },
  };
  beforeEach(async () => {
    current.home = scratchFolder();
    current.postgresUrl = await newDatabase();
    current.workspace = await open();
  });
  afterEach(async () => {
    await current.workspace.close();
    current.home.remove();
  });
  return current;
}

/** As text: SQLite's file and its log, or every row in PostgreSQL. */
export async function everythingStored({ home, workspace, postgresUrl }) {
  if (postgresUrl)
    return JSON.stringify(await workspace.database.$queryRaw`SELECT database_to_xml(false, false, '')::text`);
  const files = readdirSync(home.path).filter((name) => /^harmflow\.db(-wal)?$/.test(name));
  return files.map((name) => readFileSync(join(home.path, name), 'latin1')).join('');
}
