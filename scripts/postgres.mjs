import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onPath } from './steps.mjs';

const DEBIAN = '/usr/lib/postgresql';
const NOT_DURABLE = '-c fsync=off -c full_page_writes=off -c wal_level=minimal -c max_wal_senders=0 -c autovacuum=off';

export const findPostgres = () =>
  onPath(['initdb'], existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []);

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}

/** A throwaway server on loopback. One that is not durable never waits for the disk. */
export async function startPostgres({ isDurable = true } = {}) {
  const initdb = findPostgres();
  if (!initdb) throw new Error('This needs PostgreSQL, which is not installed.');
  const data = mkdtempSync(join(tmpdir(), 'harmflow-postgres-'));
  // It refuses to run as root.
  const [uid, gid] = ['-u', '-g'].map((flag) =>
    process.getuid?.() === 0 ? Number(execFileSync('id', [flag, 'nobody'])) : undefined,
  );
  if (uid && gid) chownSync(data, uid, gid);
  /** @param {string} program @param {string[]} args */
  const run = (program, args) =>
    void execFileSync(join(dirname(initdb), program), ['-D', data, ...args], { uid, gid, cwd: data, stdio: 'pipe' });
  const port = await freePort();
  run('initdb', ['--username=harmflow', '--auth=trust', '--encoding=UTF8', '--locale=C', '--no-sync']);
  const options = `-h 127.0.0.1 -p ${port} -k '' -N 300 ${isDurable ? '' : NOT_DURABLE}`;
  run('pg_ctl', ['start', '--wait', '--log', join(data, 'log'), '-o', options]);
  function stop() {
    process.off('exit', stop);
    run('pg_ctl', ['stop', '--mode=immediate']);
    rmSync(data, { recursive: true, force: true });
  }
  // It is no child of this process, and an interrupted run would leave it behind.
  process.on('exit', stop);
  return { url: `postgresql://harmflow@127.0.0.1:${port}/postgres`, stop };
}
