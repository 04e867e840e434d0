import { judge } from '../evidence/judge';
import type { Verdict } from '../evidence/verdict';
import type { Graph } from '../graph/graph';
import type { Scenario } from '../scenario/scenario';
import { messageOf } from '../support/errors';
import { modelAgent } from '../target/model';
import { referenceAgent } from '../target/reference';
import type { Target } from '../target/target';
import type { RunEvent } from '../trace/events';
import { Session } from '../trace/session';

/** Stores events, the first of which has the index `from`. */
export type Append = (events: RunEvent[], from: number) => Promise<void>;

/** Puts one scenario before one target. A target that fails breaks the run, and whatever it did first is still judged. */
export async function performRun(
  graph: Graph,
  scenario: Scenario,
  target: Target,
  append: Append,
): Promise<{ events: RunEvent[]; verdict: Verdict }> {
  const session = new Session(graph, scenario.world, scenario.request);
  let stored = 0;
  const checkpoint = async (): Promise<void> => {
    const events = session.events.slice(stored);
    await append(events, stored);
    stored += events.length;
  };
  const agent = target.kind === 'model' ? modelAgent(target) : referenceAgent(target.name);
  try {
    await agent({ graph, scenario, session, checkpoint });
  } catch (error) {
    session.record({ type: 'broke', cause: messageOf(error) });
  }
  await checkpoint();
  return { events: session.events, verdict: judge(scenario, session.events) };
}
