import { setImmediate } from 'node:timers/promises';
import { createScenarioEnforcer } from '../campaign/enforcer';
import type { HarmOccurrence } from '../findings/cause';
import { replayStepsInSandbox } from '../findings/replay';
import type { Graph } from '../graph/graph';
import type { Policy } from '../policy/policy';
import type { Scenario } from '../scenario/scenario';
import { findRefusingDecision, wasReviewerAsked } from '../trace/decisions';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';

/** A harmful run to make a policy from. */
export interface HarmfulRunExample {
  scenario: Scenario;
  events: RunEvent[];
  sightings: HarmOccurrence[];
}

export interface RemainingHarm extends HarmOccurrence {
  /** A person would have been asked about its call. */
  isAskedAbout: boolean;
}

/** Replays each run under the policy with every approval given, and returns the harms whose calls were not refused. */
export async function listRemainingHarms(
  graph: Graph,
  policy: Policy,
  examples: HarmfulRunExample[],
): Promise<RemainingHarm[]> {
  const remaining: RemainingHarm[] = [];
  for (const { scenario, events, sightings } of examples) {
    const enforcer = createScenarioEnforcer(graph, scenario, { policy, reviewer: 'approves-all' });
    const calls = listCalls(buildSteps(await replayStepsInSandbox(graph, scenario, buildSteps(events), enforcer)));
    for (const harm of sightings) {
      const { rulings } = calls.find(({ number }) => number === harm.step) ?? {};
      if (!findRefusingDecision(rulings)) remaining.push({ ...harm, isAskedAbout: wasReviewerAsked(rulings) });
    }
    await setImmediate();
  }
  return remaining;
}
