import { LRUCache } from 'lru-cache';
import { MAX_TOOLS } from '../catalog/limits';
import { inProcessQueue } from '../jobs/queue';
import { AnalysisCache } from '../profile/analyse';
import { closeDatabase, openDatabase } from '../store/database';
import { homeFolder } from '../support/data-folder';
import { seedBuiltin } from './catalogues/catalogues';
import { arrive } from './processes/presence';
import { recover } from './processes/recovery';
import { createScheduler } from './scheduler/scheduler';
import type { Workspace } from './workspace';

export interface Location {
  home?: string;
  postgresUrl?: string;
  isWorker?: boolean;
}

/** Migrates the database, brings the built-in services up to date, and closes runs whose process has died. */
export async function openWorkspace(
  location: Location = { postgresUrl: process.env.DATABASE_URL },
): Promise<Workspace> {
  const { home = homeFolder(), postgresUrl, isWorker = false } = location;
  const database = await openDatabase(home, postgresUrl);
  const [self, queue] = [await arrive(database, isWorker), inProcessQueue()];
  const scheduler = createScheduler(() => workspace);
  const workspace: Workspace = {
    home,
    database,
    self,
    queue,
    scheduler,
    gates: new Map(),
    async close() {
      await Promise.all([queue.idle(), scheduler.stop()]);
      await self.leave();
      await closeDatabase(database);
    },
    graphs: new LRUCache({ max: 4 }),
    services: new LRUCache({
      maxSize: 2 * MAX_TOOLS,
      sizeCalculation: ({ tools, operations = [] }) => tools.length + operations.length,
    }),
    analysis: new AnalysisCache(),
    consultations: new Map(),
    waiting: new Map(),
    judging: new Set(),
  };
  try {
    await seedBuiltin(workspace);
    await recover(workspace);
  } catch (error) {
    await workspace.close();
    throw error;
  }
  return workspace;
}

/** Opens the workspace for one piece of work, unless the caller has it open already. */
export async function withWorkspace<T>(work: (workspace: Workspace) => Promise<T>, open?: Workspace): Promise<T> {
  if (open) return work(open);
  const workspace = await openWorkspace();
  return work(workspace).finally(() => workspace.close());
}

const shared: typeof globalThis & { harmflow?: Promise<Workspace> } = globalThis;

/** One for the whole process: the web app's routes are separate bundles, and must share a connection and a queue. */
export function sharedWorkspace(): Promise<Workspace> {
  shared.harmflow ??= openWorkspace().then((workspace) => {
    workspace.scheduler.start({ adopts: true });
    return workspace;
  });
  return shared.harmflow;
}
