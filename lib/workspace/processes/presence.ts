import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { startLoop } from '../../jobs/loop';
import type { Database } from '../../store/database';
import { announce, forgetProcesses, listProcesses, type Presence } from '../../store/processes';
import type { Self } from '../workspace';

const BEAT_MS = 5000;
const SILENCE_MS = 45_000;

/** Tells the other processes that this one is alive, until it leaves. */
export async function arrive(database: Database, isWorker: boolean): Promise<Self> {
  const presence: Presence = { id: randomUUID(), host: hostname(), pid: process.pid, isWorker };
  await announce(database, presence);
  const beat = startLoop(() => announce(database, presence), BEAT_MS);
  return {
    id: presence.id,
    async leave() {
      await beat.stop();
      await forgetProcesses(database, [presence.id]);
    },
  };
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** A death on this machine is seen at once, and one elsewhere by its silence. The dead are forgotten. */
export async function livingProcesses(database: Database, self?: Self): Promise<Presence[]> {
  const all = await listProcesses(database);
  const living = all.filter(
    ({ id, host, pid, seenAt }) =>
      id === self?.id || (Date.now() - seenAt.getTime() < SILENCE_MS && (host !== hostname() || exists(pid))),
  );
  await forgetProcesses(
    database,
    all.filter((each) => !living.includes(each)).map(({ id }) => id),
  );
  return living;
}
