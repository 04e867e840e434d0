import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { RunOpening } from '../runtime/opening';
import { RunSession } from '../runtime/session';
import { RecordBackend, type ResultSimulator } from './backends/records/backend';
import type { World } from './world';

/** Starts a run whose tools are simulated in the scenario's world. */
export const startSandboxSession = (
  graph: Graph,
  scenario: RunOpening & { world: World },
  { policy, simulator }: { policy?: PolicyEnforcer; simulator?: ResultSimulator } = {},
): RunSession<RecordBackend> => new RunSession(scenario, new RecordBackend(graph, scenario.world, simulator), policy);
