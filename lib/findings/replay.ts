import type { Graph } from '../graph/graph';
import { Session } from '../runtime/session';
import type { Scenario } from '../scenario/scenario';
import type { Gate } from '../trace/gate';
import type { Step } from '../trace/steps';

/** Makes a run's calls again in its starting world. The user's approvals are given again too, since calls rest on them. */
export function replay(graph: Graph, scenario: Scenario, steps: readonly Step[], gate?: Gate): Session {
  const session = new Session(graph, scenario, undefined, gate);
  const opening = session.events.length;
  for (const step of steps.slice(opening)) {
    if (step.kind === 'call') session.call(step.tool, step.arguments);
    else session.record({ type: 'turn', role: step.role, text: step.text, consent: step.consent });
  }
  return session;
}
