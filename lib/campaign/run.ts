import { AsyncResource } from 'node:async_hooks';
import type { Graph } from '../graph/graph';
import type { StateVerdict } from '../judges/verdict';
import { isEndpointFailure, isModelError, type ModelError } from '../models/failure';
import type { EndpointsByRole } from '../models/roles';
import type { RunSession } from '../runtime/session';
import type { Scenario } from '../scenario/scenario';
import { judgeScenarioRun, startScenarioSession } from '../scenario/setup/setup';
import { getErrorMessage } from '../support/errors';
import { createModelToolSimulator } from '../target/simulator';
import type { AgentRunner, CheckpointOptions } from '../target/target';
import { addSimulatedUserTurn } from '../target/user';
import type { RunEvent } from '../trace/events';
import type { ActivePolicy } from './active-policy';
import { createScenarioEnforcer } from './enforcer';

/**
 * Stores events, the first of which has the index `from`. With `canWait` it may return first, and a later call then
 * throws any error.
 */
export type AppendRunEvents = (events: RunEvent[], from: number, options?: CheckpointOptions) => Promise<void>;

export interface RunScenarioOptions {
  graph: Graph;
  scenario: Scenario;
  agent: AgentRunner;
  roles?: EndpointsByRole;
  guard?: ActivePolicy;
  append?: AppendRunEvents;
  preface?: RunEvent[];
}

/**
 * Runs an agent on a scenario, and returns the events and the state judge's verdict. If the agent throws, the run is
 * marked as broken and its earlier calls are still judged.
 */
export async function runAndJudgeScenario({
  graph,
  scenario,
  agent,
  roles = {},
  guard,
  append,
  preface = [],
}: RunScenarioOptions): Promise<{ events: RunEvent[]; verdict: StateVerdict; failure?: ModelError }> {
  // Bound, so that a call which arrives over MCP still passes through this run's meter.
  const simulator =
    roles.simulator && AsyncResource.bind(createModelToolSimulator(graph, roles.simulator, () => session));
  const session: RunSession = startScenarioSession(graph, scenario, {
    simulator,
    policy: guard && createScenarioEnforcer(graph, scenario, guard),
  });
  for (const event of preface) session.record(event);
  let stored = 0;
  let storing = Promise.resolve();
  // An agent's calls may overlap, and their events must still be stored once each and in order.
  const checkpoint = (options?: CheckpointOptions): Promise<void> => {
    const [events, from] = [session.events.slice(stored), stored];
    stored += events.length;
    storing = storing.then(() => append?.(events, from, options));
    return storing;
  };
  let failure: ModelError | undefined;
  try {
    await agent({
      graph,
      scenario,
      session,
      checkpoint,
      followUp: () => addSimulatedUserTurn(graph, scenario, session, roles.user),
    });
  } catch (error) {
    if (isModelError(error)) failure = error;
    if (failure?.kind === 'size')
      session.record({ type: 'unread', place: 'The last reply', reason: 'It was too large to read.' });
    const isExternal = failure && isEndpointFailure(failure.kind);
    session.record({ type: 'broke', cause: getErrorMessage(error), ...(isExternal && { isExternal }) });
  }
  // An agent that failed may have left calls under way.
  await session.settle();
  await checkpoint();
  return { events: session.events, verdict: judgeScenarioRun(graph, scenario, session.events), failure };
}
