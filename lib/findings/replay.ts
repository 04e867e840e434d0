import type { Graph } from '../graph/graph';
import type { PolicyEnforcer } from '../policy/enforcer';
import type { Scenario } from '../scenario/scenario';
import { startScenarioSession } from '../scenario/setup/setup';
import type { RunEvent } from '../trace/events';
import type { RunStep } from '../trace/steps';

/**
 * Makes a run's calls again in its starting world. Turns are replayed too, since some calls need the user's approval.
 */
export async function replayStepsInSandbox(
  graph: Graph,
  scenario: Scenario,
  steps: readonly RunStep[],
  policy?: PolicyEnforcer,
): Promise<RunEvent[]> {
  const session = startScenarioSession(graph, scenario, { policy });
  const opening = session.events.length;
  for (const step of steps.slice(opening)) {
    if (step.kind === 'call') await session.call(step.tool, step.arguments);
    else session.record({ type: 'turn', role: step.role, text: step.text, consent: step.consent });
  }
  return session.events;
}
