import type { CallFlowContext } from '../dataflow/references';
import type { SeenRecords } from '../dataflow/seen-records';
import type { Graph } from '../graph/graph';
import type { CompletedCall } from '../trace/calls';
import type { Organisation } from './organisation';
import type { PolicyLabels } from './policy';

/** All that a policy knows of one run. Its lists only grow, so a rule indexes them with `createIncrementalIndex` and never rereads them. */
export interface PolicyRunState {
  graph: Graph;
  organisation: Organisation;
  labels: PolicyLabels;
  calls: CompletedCall[];
  seen: SeenRecords;
  /** How many calls the policy has refused. */
  refusals: number;
}

/** Given a call that its rule covers, returns why the rule objects, as a sentence, or nothing if the call passes. */
export type RuleCheck = (call: CallFlowContext) => string | undefined | Promise<string | undefined>;
