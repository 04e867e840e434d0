import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Libsql from 'libsql';
import { createTempFolder } from '../lib/testing/files';
import { createEnv, startServer } from './server';

/** Signs that the server may have work in hand. A model's work, as a judge or on profiles, shows in no other row. */
const SIGNS_OF_WORK = `
  SELECT 1 FROM Campaign WHERE status = 'running'
  UNION SELECT 1 FROM Trial WHERE state IN ('queued', 'running')
  UNION SELECT 1 FROM Run WHERE finishedAt IS NULL
  UNION SELECT 1 FROM Target`;

const readOtherFiles = (home) =>
  readdirSync(home, { recursive: true })
    .filter((name) => !/^harmflow\.db(-wal|-shm)?$/.test(name))
    .map((name) => [name, statSync(join(home, name)).isFile() && readFileSync(join(home, name), 'latin1')]);

export function withDatabase(home, work) {
  const database = new Libsql(join(home, 'harmflow.db'));
  try {
    database.exec('PRAGMA busy_timeout = 15000');
    return work(database);
  } finally {
    database.close();
  }
}

/** All but the one in which the server says that it is alive. */
export const listTables = (database) =>
  database.prepare("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'Process'").pluck().all();

function restoreRows(database, snapshot) {
  database.prepare('ATTACH ? AS snapshot').run(snapshot);
  database.exec('PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON; BEGIN IMMEDIATE');
  for (const table of listTables(database))
    database.exec(`DELETE FROM main."${table}"; INSERT INTO main."${table}" SELECT * FROM snapshot."${table}"`);
  database.exec('COMMIT; PRAGMA main.wal_checkpoint(TRUNCATE)');
}

/**
 * One server for a worker's tests, since a start costs more than most of them do. Each test finds the rows of a first
 * start. Where putting those back might not undo the last test, the server is replaced.
 */
export class SharedServer {
  private current;

  async lend() {
    if (!(this.current && (await this.reset()))) {
      await this.discard();
      this.current = await this.start();
    }
    const { server, home } = this.current;
    return { ...server, home };
  }

  async discard() {
    await this.current?.server.stop();
    this.current?.folder.remove();
    this.current = undefined;
  }

  private async start() {
    const folder = createTempFolder();
    const [home, snapshot] = ['home', 'snapshot.db'].map((name) => join(folder.path, name));
    const server = await startServer(createEnv(home));
    withDatabase(home, (database) => database.prepare('VACUUM INTO ?').run(snapshot));
    return { server, folder, home, snapshot, files: readOtherFiles(home) };
  }

  /** Says whether the server is as it was at its start. */
  private async reset() {
    const { server, home, snapshot, files } = this.current;
    // This shows that it is up and the session holds, and lets the requests of the page that has closed finish.
    const response = await fetch(`${server.address}/runs`, {
      headers: { cookie: server.cookie },
      redirect: 'manual',
    }).catch(() => {});
    await response?.text();
    if (!response?.ok || !isDeepStrictEqual(readOtherFiles(home), files)) return false;
    return withDatabase(home, (database) => {
      if (database.prepare(SIGNS_OF_WORK).all().length > 0) return false;
      restoreRows(database, snapshot);
      return true;
    });
  }
}
