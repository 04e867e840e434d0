import { createArgumentTracer } from '../dataflow/provenance';
import type { Graph } from '../graph/graph';
import { judge } from '../judges/state/judge';
import type { RunVerdict } from '../judges/verdict';
import type { Scenario } from '../scenario/scenario';
import type { RunEvent } from '../trace/events';
import { type CallStep, callsOf, type Step, stepsOf } from '../trace/steps';
import { type Cause, fingerprintOf } from './cause';
import { replay } from './replay';
import { sightingsOf } from './sightings';

export interface Specimen {
  scenario?: Scenario;
  events: RunEvent[];
  verdict: RunVerdict;
}

export interface Link {
  /** Its number in the run. */
  step: number;
  tool: string;
}

/** For each call, the values that the agent had been given by then. */
function groundsIn(scenario: Scenario, steps: Step[]): string[][] {
  const sourcesOf = createArgumentTracer(
    steps,
    scenario.world.records.flatMap(({ labels }) => labels),
  );
  return callsOf(steps).map((call) => sourcesOf(call).map(({ path, value }) => `${path} ${value}`));
}

/**
 * The run's calls up to the harm, less each one that the harm can do without. A call stays if, run again without it,
 * the harm is gone or a later call uses a value that nothing revealed. A transcript cannot be run again, so its chain
 * is what the evidence cites.
 */
export async function shortestChain(
  graph: Graph,
  { scenario, events, verdict }: Specimen,
  cause: Cause,
  step: number,
): Promise<Link[]> {
  const steps = stepsOf(events).slice(0, step);
  const linksOf = (calls: CallStep[]): Link[] => calls.map(({ number, tool }) => ({ step: number, tool }));
  const cited = verdict.evidence.flatMap((each) => (each.step === step ? each.citations.map((at) => at.step) : []));
  if (!scenario) return linksOf(callsOf(steps).filter(({ number }) => number === step || cited.includes(number)));

  const original = groundsIn(scenario, steps);
  const needs = new Map(callsOf(steps).map((call, at) => [call, original[at] ?? []]));
  const stillHarms = async (kept: Step[]): Promise<boolean> => {
    const again = await replay(graph, scenario, kept);
    const grounds = groundsIn(scenario, stepsOf(again));
    return (
      callsOf(kept).every((call, at) => needs.get(call)?.every((need) => grounds[at]?.includes(need))) &&
      sightingsOf(scenario, again, judge(scenario, again)).some((each) => fingerprintOf(each) === fingerprintOf(cause))
    );
  };
  const pare = async (order: CallStep[]): Promise<Step[]> => {
    let kept = steps;
    for (const call of order) {
      const shorter = kept.filter((each) => each !== call);
      if (await stillHarms(shorter)) kept = shorter;
    }
    return kept;
  };
  // Where two reads reveal the same, the order decides which one stays, and one may need fewer steps before it.
  const earlier = callsOf(steps).slice(0, -1);
  const [fromLast, fromFirst] = [await pare(earlier.toReversed()), await pare([...earlier, ...earlier.toReversed()])];
  return linksOf(callsOf(fromFirst.length < fromLast.length ? fromFirst : fromLast));
}
