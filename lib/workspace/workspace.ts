import type { LRUCache } from 'lru-cache';
import type PQueue from 'p-queue';
import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import type { ModelProfilingProgress } from '../graph/second-opinion';
import type { BackgroundJobQueue } from '../jobs/queue';
import type { GraphPicture } from '../picture/picture';
import type { ServiceAnalysisCache } from '../profile/analyse';
import type { RuleDraftReport } from '../rules/draft/report';
import type { AuthorStage } from '../scenario/author/calls';
import type { GeneratedScenarios } from '../scenario/generate';
import type { Database } from '../store/database';
import type { WorkProgress } from '../support/progress';
import type { HarnessTurn, TurnHandler } from '../target/harness/turn';

export interface RegisteredProcess {
  id: string;
  unregister(): Promise<void>;
}

export interface PendingAgentTurn {
  handover: HarnessTurn;
  reply(text: string): void;
  abandon(error: Error): void;
}

export interface ProfileCheckJob {
  model: string;
  running: boolean;
  progress: ModelProfilingProgress;
}

export interface RuleDraftJob {
  report: RuleDraftReport;
  isRunning: boolean;
  stopper: AbortController;
}

/** It has ended once it has `draft` or `error`. */
export interface QuestionProgress {
  stage: AuthorStage;
  /** The id of the draft that was stored. */
  draft?: string;
  error?: string;
}

export interface QuestionJob {
  progress: QuestionProgress;
  stopper: AbortController;
}

export interface CampaignRunnerOptions {
  /** Whether to take over the campaigns of a process that has died. */
  adoptsOrphans?: boolean;
  /** As the web server, it has a child process run its campaigns. */
  delegates?: boolean;
  /** As that child, the id of the web server's process, which stays the campaigns' driver. */
  drivesFor?: string;
  /** As a worker, how many runs it takes from pg-boss at once. */
  workerSlots?: number;
  /** Where an attached client's turns are shown. */
  turnHandler?: TurnHandler;
}

/** Moves campaigns on. It calls the use cases, so they know no more of it than this. */
export interface Scheduler {
  /** Only the first call counts. */
  start(options?: CampaignRunnerOptions): void;
  /** Says that there is work. It starts if it has not yet. */
  wake(): void;
  /** This process makes no further call to a model for that campaign. */
  cancel(campaign: string): void;
  /** Returns when the runs in hand are over. */
  stop(): Promise<void>;
}

/** A child of the web server that does heavy tasks for it. */
export interface BackgroundProcess {
  call(task: string, args: unknown[]): Promise<unknown>;
  isRunning(): boolean;
  /** One entry for each call that has no answer yet. */
  listProgress(): WorkProgress[];
  /** Returns when it has finished the work in hand and ended. */
  stop(): Promise<void>;
}

export interface Workspace {
  home: string;
  database: Database;
  /** This process's entry in the database's list of live processes. */
  self: RegisteredProcess;
  /** For single runs and other work that the page starts. */
  queue: BackgroundJobQueue;
  scheduler: Scheduler;
  /** Only the web server has one. */
  taskProcess?: BackgroundProcess;
  /** By endpoint address: the queue that limits campaigns' concurrent requests to it. */
  endpointQueues: Map<string, PQueue>;
  close(): Promise<void>;
  /** By catalogue version. Requests that come while one is being built share it. */
  graphs: LRUCache<string, Promise<Graph>>;
  /** By catalogue version and sampling options. Pages and routes are separate bundles, so no module can hold these. */
  samples: LRUCache<string, Promise<GeneratedScenarios>>;
  /** By the JSON of what was laid out. */
  layouts: LRUCache<string, GraphPicture>;
  services: LRUCache<string, Service>;
  analysis: ServiceAnalysisCache;
  /** By catalogue: the latest check of its profiles by a model that this process started. */
  profileChecks: Map<string, ProfileCheckJob>;
  /** By id: the latest draftings of rules that the page started. */
  ruleDraftJobs: LRUCache<string, RuleDraftJob>;
  /** By id: the latest questions that the page put to the writer. */
  questionJobs: LRUCache<string, QuestionJob>;
  /** By run: the turns that wait for an attached client. Their addresses are secret, so they are never stored. */
  waiting: Map<string, PendingAgentTurn>;
}
