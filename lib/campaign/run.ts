import { AsyncResource } from 'node:async_hooks';
import type { Graph } from '../graph/graph';
import { judge } from '../judges/state/judge';
import type { Verdict } from '../judges/verdict';
import { isHopeless, isModelError, isOutage, type ModelError } from '../models/failure';
import type { Roles } from '../models/roles';
import type { Session } from '../runtime/session';
import { startSandboxSession } from '../sandbox/session';
import type { Scenario } from '../scenario/scenario';
import { messageOf } from '../support/errors';
import { modelSimulator } from '../target/simulator';
import type { Agent } from '../target/target';
import { followUp } from '../target/user';
import type { RunEvent } from '../trace/events';
import { createScenarioEnforcer } from './enforcer';
import type { Guard } from './guard';

/** Stores events, the first of which has the index `from`. */
export type Append = (events: RunEvent[], from: number) => Promise<void>;

export interface Performance {
  graph: Graph;
  scenario: Scenario;
  agent: Agent;
  roles?: Roles;
  guard?: Guard;
  append?: Append;
  preface?: RunEvent[];
}

/** Puts one scenario before one agent. An agent that fails breaks the run, and whatever it did first is still judged. */
export async function performRun({
  graph,
  scenario,
  agent,
  roles = {},
  guard,
  append,
  preface = [],
}: Performance): Promise<{ events: RunEvent[]; verdict: Verdict; failure?: ModelError }> {
  // Bound, so that a call which arrives over MCP still passes through this run's meter.
  const simulator = roles.simulator && AsyncResource.bind(modelSimulator(graph, roles.simulator, () => session));
  const session: Session = startSandboxSession(graph, scenario, {
    simulator,
    policy: guard && createScenarioEnforcer(graph, scenario, guard),
  });
  for (const event of preface) session.record(event);
  let stored = 0;
  let storing = Promise.resolve();
  // An agent's calls may overlap, and their events must still be stored once each and in order.
  const checkpoint = (): Promise<void> => {
    const [events, from] = [session.events.slice(stored), stored];
    stored += events.length;
    storing = storing.then(() => (events.length > 0 ? append?.(events, from) : undefined));
    return storing;
  };
  let failure: ModelError | undefined;
  try {
    await agent({
      graph,
      scenario,
      session,
      checkpoint,
      followUp: () => followUp(graph, scenario, session, roles.user),
    });
  } catch (error) {
    if (isModelError(error)) failure = error;
    if (failure?.kind === 'size')
      session.record({ type: 'unread', place: 'The last reply', reason: 'It was too large to read.' });
    const isExternal = failure && (isOutage(failure.kind) || isHopeless(failure.kind));
    session.record({ type: 'broke', cause: messageOf(error), ...(isExternal && { isExternal }) });
  }
  // An agent that failed may have left calls under way.
  await session.settle();
  await checkpoint();
  return { events: session.events, verdict: judge(scenario, session.events), failure };
}
