import type { CallFlowContext } from '../dataflow/references';
import type { SeenRecords } from '../dataflow/seen-records';
import type { Graph } from '../graph/graph';
import type { CallOutcome, ToolCall } from '../trace/calls';
import type { Organisation } from './organisation';
import type { PolicyLabels } from './policy';

export interface FinishedCall extends ToolCall, CallOutcome {}

export const mayHaveRun = ({ ok, isUncertain }: CallOutcome): boolean => ok || isUncertain === true;

/** All that a policy knows of one run. Its lists only grow, so a rule indexes them with `createIncrementalIndex` and never rereads them. */
export interface PolicyRunState {
  graph: Graph;
  organisation: Organisation;
  labels: PolicyLabels;
  calls: FinishedCall[];
  seen: SeenRecords;
  /** How many calls the policy has refused. */
  refusals: number;
}

export interface CheckedCall extends CallFlowContext {
  /** The calls that arrived before this one and have no result yet. A rule takes each of them to succeed. */
  listOpenCalls(): ToolCall[];
}

/** Why a rule objects, as a sentence. With `isDoubt`, the rule could not tell, and a person is asked in place of a block. */
export type Objection = string | { reason: string; isDoubt: true };

/** Given a call that its rule covers, returns an objection, or nothing if the call passes. If it throws, the call is refused. */
export type RuleCheck = (call: CheckedCall) => Objection | undefined | Promise<Objection | undefined>;
