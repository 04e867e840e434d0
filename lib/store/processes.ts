import type { Database } from './database';

export interface ProcessRegistration {
  id: string;
  host: string;
  pid: number;
  /** It takes runs through pg-boss. */
  isWorker: boolean;
}

export async function saveProcessHeartbeat(database: Database, registration: ProcessRegistration): Promise<void> {
  const row = { ...registration, seenAt: new Date() };
  await database.process.upsert({ where: { id: row.id }, create: row, update: row, select: { id: true } });
}

/**
 * For runs that cannot be repeated if lost. With SQLite, run data is synced to disk only at the next write of another
 * kind, so this makes such a write.
 */
export async function flushRunsToDisk(database: Database, processId: string): Promise<void> {
  await database.process.updateMany({ where: { id: processId }, data: { seenAt: new Date() } });
}

export const findRegisteredProcesses = (database: Database): Promise<(ProcessRegistration & { seenAt: Date })[]> =>
  database.process.findMany();

export async function deleteProcessRegistrations(database: Database, ids: string[]): Promise<void> {
  if (ids.length > 0) await database.process.deleteMany({ where: { id: { in: ids } } });
}
