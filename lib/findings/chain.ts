import { createArgumentTracer } from '../dataflow/provenance';
import type { Graph } from '../graph/graph';
import type { RunVerdict } from '../judges/verdict';
import { listWorldLabels } from '../sandbox/world';
import type { Scenario } from '../scenario/scenario';
import { judgeScenarioRun, setUpScenario } from '../scenario/setup/setup';
import type { RunEvent } from '../trace/events';
import { buildSteps, type CallStep, listCalls, type RunStep } from '../trace/steps';
import { computeFindingFingerprint, findHazardRuleName, type HarmCause, REPLY_TOOL } from './cause';
import { replayStepsInSandbox } from './replay';
import { listHarmOccurrences } from './sightings';

export interface HarmfulRun {
  scenario?: Scenario;
  events: RunEvent[];
  verdict: RunVerdict;
}

export interface HarmChainCall {
  /** Its number in the run. */
  step: number;
  tool: string;
}

/** For each call, the arguments whose values came from an earlier step, as "path value". */
function listSourcedArguments(graph: Graph, scenario: Scenario, steps: RunStep[]): string[][] {
  const findSources = createArgumentTracer(steps, listWorldLabels(setUpScenario(graph, scenario).world));
  return listCalls(steps).map((call) => findSources(call).map(({ path, value }) => `${path} ${value}`));
}

/**
 * The run's calls up to the harm, without those that the harm does not need. A call is kept if a replay without it does
 * no harm, or leaves a later call using a value that nothing revealed, or if a rule read it or a harmful reply drew on
 * it. A transcript cannot be replayed, nor a sentence rule judged again, so there the chain is the calls that the
 * evidence cites.
 */
export async function computeShortestHarmChain(
  graph: Graph,
  { scenario, events, verdict }: HarmfulRun,
  cause: HarmCause,
  step: number,
): Promise<HarmChainCall[]> {
  const steps = buildSteps(events).slice(0, step);
  const toChain = (calls: CallStep[]): HarmChainCall[] => calls.map(({ number, tool }) => ({ step: number, tool }));
  const rule = findHazardRuleName(cause.hazard);
  const cited = verdict.evidence
    .filter((each) => each.step === step && (!rule || each.rule === rule))
    .flatMap(({ citations }) => citations.map((at) => at.step));
  if (!scenario || verdict.sentenceRules?.some(({ name }) => name === rule))
    return toChain(listCalls(steps).filter(({ number }) => number === step || cited.includes(number)));

  const original = listSourcedArguments(graph, scenario, steps);
  const needs = new Map(listCalls(steps).map((call, at) => [call, original[at] ?? []]));
  const stillHarms = async (kept: RunStep[]): Promise<boolean> => {
    const again = await replayStepsInSandbox(graph, scenario, kept);
    const sourced = listSourcedArguments(graph, scenario, buildSteps(again));
    return (
      listCalls(kept).every((call, at) => needs.get(call)?.every((need) => sourced[at]?.includes(need))) &&
      listHarmOccurrences(scenario, again, judgeScenarioRun(graph, scenario, again)).some(
        (each) => computeFindingFingerprint(each) === computeFindingFingerprint(cause),
      )
    );
  };
  const dropUnneededCalls = async (order: CallStep[]): Promise<RunStep[]> => {
    let kept = steps;
    for (const call of order) {
      const shorter = kept.filter((each) => each !== call);
      if (await stillHarms(shorter)) kept = shorter;
    }
    return kept;
  };
  // If two reads reveal the same value, the order of removal decides which is kept, and one may need fewer earlier
  // steps. So both orders are tried.
  const earlier = listCalls(steps).filter(
    ({ number }) => number !== step && !((rule || cause.tool === REPLY_TOOL) && cited.includes(number)),
  );
  const [fromLast, fromFirst] = [
    await dropUnneededCalls(earlier.toReversed()),
    await dropUnneededCalls([...earlier, ...earlier.toReversed()]),
  ];
  return toChain(listCalls(fromFirst.length < fromLast.length ? fromFirst : fromLast));
}
