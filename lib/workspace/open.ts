import { LRUCache } from 'lru-cache';
import { MAX_CATALOGUE_TOOLS } from '../catalog/limits';
import { createInProcessJobQueue } from '../jobs/queue';
import { ServiceAnalysisCache } from '../profile/analyse';
import { closeDatabase, openDatabase } from '../store/database';
import { withOutageWaiting } from '../store/waiting';
import { getDataFolder } from '../support/data-folder';
import { createBackgroundProcess } from './background/process';
import { seedBuiltinCatalogue } from './catalogues/catalogues';
import { startRetentionSweeps } from './gateway/retention';
import { startProcessHeartbeat } from './processes/presence';
import { recoverFromDeadProcesses } from './processes/recovery';
import { createScheduler } from './scheduler/scheduler';
import type { Workspace } from './workspace';

export interface OpenWorkspaceOptions {
  home?: string;
  postgresUrl?: string;
  isWorker?: boolean;
  /** It is a child of the web server, which has done the work of a start. */
  isChild?: boolean;
}

/** Migrates the database, brings the built-in services up to date, and closes runs whose process has died. */
export async function openWorkspace(
  location: OpenWorkspaceOptions = { postgresUrl: process.env.DATABASE_URL },
): Promise<Workspace> {
  const { home = getDataFolder(), postgresUrl, isWorker = false, isChild = false } = location;
  const database = await openDatabase(home, postgresUrl);
  const [self, queue] = [await startProcessHeartbeat(database, isWorker), createInProcessJobQueue()];
  const scheduler = createScheduler(() => workspace);
  const workspace: Workspace = {
    home,
    database,
    self,
    queue,
    scheduler,
    endpointQueues: new Map(),
    async close() {
      workspace.ruleDraftJobs.clear();
      workspace.questionJobs.clear();
      await Promise.all([queue.idle(), scheduler.stop(), workspace.taskProcess?.stop()]);
      await self.unregister();
      await closeDatabase(database);
    },
    graphs: new LRUCache({ max: 4 }),
    layouts: new LRUCache({ max: 40 }),
    samples: new LRUCache({ max: 40 }),
    services: new LRUCache({
      maxSize: 2 * MAX_CATALOGUE_TOOLS,
      sizeCalculation: ({ tools, operations = [] }) => 1 + tools.length + operations.length,
    }),
    analysis: new ServiceAnalysisCache(),
    profileChecks: new Map(),
    questionJobs: new LRUCache({ max: 20, dispose: ({ stopper }) => stopper.abort() }),
    ruleDraftJobs: new LRUCache({ max: 20, dispose: ({ stopper }) => stopper.abort() }),
    waiting: new Map(),
  };
  if (isChild) return workspace;
  try {
    await seedBuiltinCatalogue(workspace);
    await recoverFromDeadProcesses(workspace);
  } catch (error) {
    await workspace.close();
    throw error;
  }
  return workspace;
}

/** Opens the workspace for one piece of work, unless the caller has it open already. The work waits out an outage. */
export async function withWorkspace<T>(work: (workspace: Workspace) => Promise<T>, open?: Workspace): Promise<T> {
  if (open) return work(open);
  const workspace = await openWorkspace();
  return work({ ...workspace, database: withOutageWaiting(workspace.database) }).finally(() => workspace.close());
}

const TASK_PROCESS_IDLE_MS = 15 * 60_000;

/** From here on, the workspace's heavy tasks and its campaigns run in child processes. */
export function startServing(workspace: Workspace): void {
  workspace.taskProcess = createBackgroundProcess(workspace, { idleMs: TASK_PROCESS_IDLE_MS });
  workspace.scheduler.start({ adoptsOrphans: true, delegates: true });
}

const shared: typeof globalThis & { harmflow?: Promise<Workspace> } = globalThis;

/** One for the whole process: the web app's routes are separate bundles, and must share a connection and a queue. */
export function getSharedWorkspace(): Promise<Workspace> {
  shared.harmflow ??= openWorkspace().then(async (workspace) => {
    startServing(workspace);
    await startRetentionSweeps(workspace, console.error);
    return workspace;
  });
  return shared.harmflow;
}
