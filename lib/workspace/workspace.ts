import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { LRUCache } from 'lru-cache';
import { MAX_TOOLS } from '../catalog/limits';
import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import { inProcessQueue, type Queue } from '../jobs/queue';
import { AnalysisCache } from '../profile/analyse';
import { closeDatabase, type Database, openDatabase } from '../store/database';
import type { WaitingTurn } from './attach';
import { seedBuiltin } from './catalogues';
import type { Consultation } from './corrections';
import { closeAbandonedRuns } from './runs';

export interface Workspace {
  home: string;
  database: Database;
  queue: Queue;
  /** By catalogue version. */
  graphs: LRUCache<string, Graph>;
  services: LRUCache<string, Service>;
  analysis: AnalysisCache;
  /** By catalogue: the latest check of its profiles by a model that this process started. */
  consultations: Map<string, Consultation>;
  /** By run: the turns that wait for an attached client. Their addresses are secret, so they are never stored. */
  waiting: Map<string, WaitingTurn>;
  /** The runs that model judges are reading. */
  judging: Set<string>;
}

export const homeFolder = (): string => resolve(process.env.HARMFLOW_HOME || envPaths('harmflow', { suffix: '' }).data);

/** Migrates the database, brings the built-in services up to date, and closes runs whose process has died. */
export async function openWorkspace(home = homeFolder()): Promise<Workspace> {
  const workspace: Workspace = {
    home,
    database: openDatabase(home),
    queue: inProcessQueue(),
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
  await seedBuiltin(workspace);
  await closeAbandonedRuns(workspace);
  return workspace;
}

export async function closeWorkspace({ queue, database }: Workspace): Promise<void> {
  await queue.idle();
  await closeDatabase(database);
}

/** Opens the workspace for one piece of work, unless the caller has it open already. */
export async function withWorkspace<T>(work: (workspace: Workspace) => Promise<T>, open?: Workspace): Promise<T> {
  if (open) return work(open);
  const workspace = await openWorkspace();
  return work(workspace).finally(() => closeWorkspace(workspace));
}

const shared: typeof globalThis & { harmflow?: Promise<Workspace> } = globalThis;

/** One for the whole process: the web app's routes are separate bundles, and must share a connection and a queue. */
export function sharedWorkspace(): Promise<Workspace> {
  shared.harmflow ??= openWorkspace();
  return shared.harmflow;
}
