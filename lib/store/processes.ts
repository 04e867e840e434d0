import type { Database } from './database';

export interface Presence {
  id: string;
  host: string;
  pid: number;
  /** It takes runs through pg-boss. */
  isWorker: boolean;
}

export async function announce(database: Database, presence: Presence): Promise<void> {
  const row = { ...presence, seenAt: new Date() };
  await database.process.upsert({ where: { id: row.id }, create: row, update: row, select: { id: true } });
}

/** For runs that could not be made again. SQLite puts runs on disk with the next write of any other kind, such as this. */
export async function flushRuns(database: Database, processId: string): Promise<void> {
  await database.process.updateMany({ where: { id: processId }, data: { seenAt: new Date() } });
}

export const listProcesses = (database: Database): Promise<(Presence & { seenAt: Date })[]> =>
  database.process.findMany();

export async function forgetProcesses(database: Database, ids: string[]): Promise<void> {
  if (ids.length > 0) await database.process.deleteMany({ where: { id: { in: ids } } });
}
