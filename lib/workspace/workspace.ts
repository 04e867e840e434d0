import { LRUCache } from 'lru-cache';
import type PQueue from 'p-queue';
import { MAX_TOOLS } from '../catalog/limits';
import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import { inProcessQueue, type Queue } from '../jobs/queue';
import { AnalysisCache } from '../profile/analyse';
import { closeDatabase, type Database, openDatabase } from '../store/database';
import { homeFolder } from '../support/data-folder';
import { seedBuiltin } from './catalogues/catalogues';
import type { Consultation } from './catalogues/corrections';
import type { WaitingTurn } from './runs/attach';
import { arrive, type Self } from './scheduler/presence';
import { recover } from './scheduler/recovery';
import { type Duties, Runner } from './scheduler/runner';

export interface Workspace {
  home: string;
  database: Database;
  /** This process, as the others know it. */
  self: Self;
  /** For single runs and other work that the page starts. */
  queue: Queue;
  /** What moves campaigns on. The first call starts it, with these duties. */
  runner(duties?: Duties): Runner;
  /** By address: the campaigns' requests that wait their turn. */
  gates: Map<string, PQueue>;
  close(): Promise<void>;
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
  let runner: Runner | undefined;
  const workspace: Workspace = {
    home,
    database,
    self,
    queue,
    runner(duties) {
      runner ??= new Runner(workspace, duties);
      return runner;
    },
    gates: new Map(),
    async close() {
      await Promise.all([queue.idle(), runner?.stop()]);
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
    workspace.runner({ adopts: true });
    return workspace;
  });
  return shared.harmflow;
}
