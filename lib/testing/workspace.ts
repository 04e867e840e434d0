import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterEach, beforeEach, inject } from 'vitest';
import { ServiceAnalysisCache } from '../profile/analyse';
import { openWorkspace } from '../workspace/open';
import { createTempFolder } from './files';

export const isTestingOnPostgres = Boolean(inject('postgres'));

async function runSql(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** The URL of a new, empty database, or nothing when the tests run on SQLite. */
export async function createTestDatabase() {
  if (!isTestingOnPostgres) return undefined;
  const [url, name] = [inject('postgres'), `test_${randomUUID().slice(0, 8)}`];
  await runSql(url, `CREATE DATABASE ${name}`);
  return url.replace(/postgres$/, name);
}

/**
 * Databases that earlier tests have finished with. They are reused, because a new one is hundreds of files to write and
 * remove.
 */
const usedDatabases = [];

async function takeEmptyDatabase() {
  const url = usedDatabases.pop();
  if (!url) return createTestDatabase();
  await runSql(
    url,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid();
     DROP SCHEMA IF EXISTS public, pgboss CASCADE;
     CREATE SCHEMA public`,
  );
  return url;
}

/** Analysing the built-in services takes longer than most tests. A workspace that is opened again has its own. */
const analysis = new ServiceAnalysisCache();

/** Gives each test in a file a new workspace. */
export function setUpWorkspacePerTest() {
  const open = () => openWorkspace({ home: current.home.path, postgresUrl: current.postgresUrl });
  const current = {
    /** Opens the same workspace again, as another process would. The caller closes it. */
    open,
    async restart() {
      await current.workspace.close();
      current.workspace = await open();
    },
  };
  beforeEach(async () => {
    current.home = createTempFolder();
    current.postgresUrl = await takeEmptyDatabase();
    current.workspace = Object.assign(await open(), { analysis });
  });
  afterEach(async ({ task }) => {
    await current.workspace.close();
    current.home.remove();
    // A test that failed may have left something that still writes.
    if (current.postgresUrl && task.result.state === 'pass') usedDatabases.push(current.postgresUrl);
  });
  return current;
}

/** As text: SQLite's file and its log, or every row in PostgreSQL. */
export async function dumpDatabaseAsText({ home, workspace, postgresUrl }) {
  if (postgresUrl)
    return JSON.stringify(await workspace.database.$queryRaw`SELECT database_to_xml(false, false, '')::text`);
  const files = readdirSync(home.path).filter((name) => /^harmflow\.db(-wal)?$/.test(name));
  return files.map((name) => readFileSync(join(home.path, name), 'latin1')).join('');
}
