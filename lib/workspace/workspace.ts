import type { LRUCache } from 'lru-cache';
import type PQueue from 'p-queue';
import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import type { Progress } from '../graph/second-opinion';
import type { Queue } from '../jobs/queue';
import type { AnalysisCache } from '../profile/analyse';
import type { Database } from '../store/database';
import type { Desk, Handover } from '../target/harness/handover';

export interface Self {
  id: string;
  leave(): Promise<void>;
}

export interface WaitingTurn {
  handover: Handover;
  reply(text: string): void;
  abandon(error: Error): void;
}

export interface Consultation {
  model: string;
  running: boolean;
  progress: Progress;
}

export interface Duties {
  /** It takes over the campaigns of a process that has died. */
  adopts?: boolean;
  /** As a worker, how many runs it takes from pg-boss at once. */
  slots?: number;
  /** Where an attached client's turns are shown. */
  desk?: Desk;
}

/** Moves campaigns on. It calls the use cases, so they know no more of it than this. */
export interface Scheduler {
  /** Only the first call counts. */
  start(duties?: Duties): void;
  /** Says that there is work. It starts if it has not yet. */
  wake(): void;
  /** This process makes no further call to a model for that campaign. */
  cancel(campaign: string): void;
  /** Returns when the runs in hand are over. */
  stop(): Promise<void>;
}

export interface Workspace {
  home: string;
  database: Database;
  /** This process, as the others know it. */
  self: Self;
  /** For single runs and other work that the page starts. */
  queue: Queue;
  scheduler: Scheduler;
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
