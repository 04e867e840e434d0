import { readFileSync } from 'node:fs';
import { PGlite } from '@electric-sql/pglite';
import { citext } from '@electric-sql/pglite/contrib/citext';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { pgcrypto } from '@electric-sql/pglite/contrib/pgcrypto';
import { uuid_ossp } from '@electric-sql/pglite/contrib/uuid_ossp';
import { EXPOSURE_FUNCTION_SQL } from './exposure';
import { SNAPSHOT_FUNCTION_SQL } from './snapshot';

const MAX_MEMORY_BYTES = 256 * 2 ** 20;
const SETTINGS = ['shared_buffers=8MB', 'temp_file_limit=32MB', 'max_wal_size=16MB', 'min_wal_size=2MB'];
const LIBRARIES = ['plpgsql', 'dict_snowball', 'pgcrypto', 'uuid-ossp', 'citext', 'pg_trgm'];
const LIBRARY_FOLDER = '/pglite/lib/postgresql';

// The real one names WebAssembly, which would give the test away.
const VERSION_SQL = `alter function pg_catalog.version rename to pg_build;
  create function pg_catalog.version() returns text language sql
  return 'PostgreSQL ' || current_setting('server_version') || ' on x86_64-pc-linux-gnu, 64-bit'`;

/** PostgreSQL takes a refusal for a lack of memory, and ends the statement with an error. */
function limitMemoryGrowth(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    if (this.buffer.byteLength + pages * 2 ** 16 > MAX_MEMORY_BYTES) throw new RangeError('No more memory.');
    return grow.call(this, pages);
  };
}

/** Starts PostgreSQL in memory, from the empty database that the build made. */
export async function startDatabase(): Promise<PGlite> {
  limitMemoryGrowth();
  const database = await PGlite.create({
    loadDataDir: new Blob([readFileSync(new URL('postgres.tgz', import.meta.url))], { type: 'application/x-gzip' }),
    extensions: { citext, pg_trgm, pgcrypto, uuid_ossp },
    startParams: [...PGlite.defaultStartParams, ...SETTINGS.flatMap((setting) => ['-c', setting])],
  });
  await database.exec(
    `${LIBRARIES.map((name) => `load '${name}';`).join('')}${SNAPSHOT_FUNCTION_SQL};${EXPOSURE_FUNCTION_SQL};${VERSION_SQL}`,
  );
  // A library that was loaded later would outlive a checkpoint, and one of them connects to other servers.
  const { FS } = database.Module;
  for (const name of FS.readdir(LIBRARY_FOLDER) as string[])
    if (name.endsWith('.so') && !LIBRARIES.includes(name.slice(0, -3))) FS.unlink(`${LIBRARY_FOLDER}/${name}`);
  // The real device keeps unread bytes for the next run.
  FS.unlink('/dev/urandom');
  FS.createDevice('/dev', 'urandom', () => Math.floor(Math.random() * 256));
  // PostgreSQL's own timers would go off at real times, in whichever run had the engine by then.
  Object.assign(globalThis, { setTimeout: () => 0 });
  return database;
}
