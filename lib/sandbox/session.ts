import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { RunOpening } from '../runtime/opening';
import { RunSession } from '../runtime/session';
import { buildSteps } from '../trace/steps';
import type { ResultSimulator } from './backends/records/backend';
import { ResponseBackend, type SandboxSetup } from './backends/responses/backend';

export interface SandboxOptions {
  policy?: PolicyEnforcer;
  simulator?: ResultSimulator;
}

/** Starts a run whose tools are simulated. */
export function startSandboxSession(
  graph: Graph,
  setup: RunOpening & SandboxSetup,
  { policy, simulator }: SandboxOptions = {},
): RunSession<ResponseBackend> {
  const backend = new ResponseBackend(graph, setup, () => buildSteps(session.events), simulator);
  const session: RunSession<ResponseBackend> = new RunSession(setup, backend, policy);
  return session;
}
