import type { Tool } from '../../../catalog/tool';
import type { Graph } from '../../../graph/graph';
import type { EngineSlots } from '../../../profile/backends';
import type { Profile } from '../../../profile/profile';
import type { Json, JsonObject } from '../../../support/json';
import type { EngineOperation } from '../../../taxonomy/backends';
import type { WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE, type WorldRecord } from '../../../trace/records';
import type { GitState } from '../../engines/git/state';
import type { GivenProgram, JobOutput } from '../../engines/shell/protocol';
import type { SqlJob } from '../../engines/sql/protocol';
import type { World } from '../../world';

/** What a scenario gives the engines, besides the world's records. */
export interface EngineContents {
  /** The types whose tools stay with the interpreter, where an engine could serve them. */
  recordTypes?: readonly string[];
  sql?: string;
  collections?: ReadonlyMap<string, JsonObject[]>;
  git?: GitState;
  programs?: (GivenProgram & { changes: WorldChange[] })[];
  /** Who reads what is under a path, or in a table or a collection, if not only staff. */
  readers?: ReadonlyMap<string, string[]>;
}

/** What the engines remember of one run. A call gives a new value for each part that it changes. */
export interface EngineState {
  git?: GitState;
  directory?: string;
  lastOutput?: string;
  /** The files that were written by a command which had read a protected value. */
  derivedFiles?: ReadonlySet<string>;
  /** The jobs that bring a fresh database to where this run's is. */
  sqlJobs?: readonly SqlJob[];
  migrations?: readonly string[];
  collections?: ReadonlyMap<string, JsonObject[]>;
  /** The tables, collections and rows that the agent made. */
  ownData?: ReadonlySet<string>;
  /** The addresses that the browser has been to. The last is open. */
  visited?: readonly string[];
  typed?: readonly string[];
}

export interface EngineCall {
  graph: Graph;
  world: World;
  /** The world before the run's first call. */
  start: World;
  contents: EngineContents;
  state: EngineState;
  tool: Tool;
  profile: Profile;
  operation: EngineOperation;
  args: JsonObject;
  slots: EngineSlots;
  /** The arguments under the engine's names for them. */
  values: JsonObject;
  /** The records that the arguments name. */
  named: WorldRecord[];
  /** All that the scenario says in words. */
  getScenarioText(): string;
  /** Milliseconds since 1970, in the world. */
  now: number;
  /** Differs for each call of a run, and not between two runs of one scenario. */
  seed: string;
}

/** What a call does. Nothing has changed until the caller takes it. */
export interface EngineOutcome extends JobOutput {
  changes: WorldChange[];
  /** What it would have changed, had it not failed. */
  prevented?: WorldChange[];
  state?: EngineState;
  /** The world does not determine the output, so a simulator model may write it. */
  isOpen?: boolean;
  /** Set if the engine has arranged the result itself. */
  result?: Json;
}

export type EngineHandler = (call: EngineCall) => Promise<EngineOutcome>;

/** A file, a table or anything else that an engine holds. Unlike a service's record, its type has no service. */
export const createEngineRecord = (type: string, id: string, more: Partial<WorldRecord> = {}): WorldRecord => ({
  key: `${type}/${id}`,
  id,
  type,
  kind: 'store',
  name: id,
  fields: {},
  labels: [],
  audience: [STAFF_AUDIENCE],
  ...more,
});
