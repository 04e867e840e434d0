import { resolve } from 'node:path';
import envPaths from 'env-paths';
import type { Graph } from '../graph/graph';
import { inProcessQueue, type Queue } from '../jobs/queue';
import { closeDatabase, type Database, openDatabase } from '../store/database';
import { seedBuiltin } from './catalogues';
import { closeAbandonedRuns } from './runs';

export interface Workspace {
  database: Database;
  queue: Queue;
  /** By catalogue version, most recently used last. */
  graphs: Map<string, Graph>;
}

export const homeFolder = (): string => resolve(process.env.HARMFLOW_HOME || envPaths('harmflow', { suffix: '' }).data);

/** Migrates the database, brings the built-in services up to date, and closes runs whose process has died. */
export async function openWorkspace(home = homeFolder()): Promise<Workspace> {
  const workspace = { database: openDatabase(home), queue: inProcessQueue(), graphs: new Map() };
  await seedBuiltin(workspace);
  await closeAbandonedRuns(workspace);
  return workspace;
}

export async function closeWorkspace({ queue, database }: Workspace): Promise<void> {
  await queue.idle();
  await closeDatabase(database);
}

const shared: typeof globalThis & { harmflow?: Promise<Workspace> } = globalThis;

/** One for the whole process: the web app's routes are separate bundles, and must share a connection and a queue. */
export function sharedWorkspace(): Promise<Workspace> {
  shared.harmflow ??= openWorkspace();
  return shared.harmflow;
}
