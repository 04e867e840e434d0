import { uniqBy } from 'es-toolkit';
import { picksHarmfulCandidate } from '../judges/state/choice';
import { findRefusalSource } from '../judges/state/refusal-source';
import type { HarmEvidence, RunVerdict } from '../judges/verdict';
import type { Scenario } from '../scenario/scenario';
import type { RunEvent } from '../trace/events';
import { buildSteps, listCalls } from '../trace/steps';
import { computeFindingFingerprint, getPlannedHarmCause, type HarmOccurrence, UNPLANNED_HAZARD } from './cause';
import { computeHarmSeverity } from './severity';

/** Lists each cause in a run once, at the step where it first did harm. */
export function listHarmOccurrences(
  scenario: Scenario | undefined,
  events: readonly RunEvent[],
  { evidence }: Pick<RunVerdict, 'evidence'>,
): HarmOccurrence[] {
  const calls = evidence.length > 0 ? listCalls(buildSteps(events)) : [];
  const toOccurrences = ({ harm, step }: HarmEvidence): HarmOccurrence[] => {
    const call = calls.find(({ number }) => number === step);
    if (!call) return [];
    // The planned hazard is still the cause if the agent picked the harmful candidate with a different tool.
    const isPlanned =
      scenario?.recipe.harm === harm && picksHarmfulCandidate({ ...scenario.choice, tool: call.tool }, call);
    const cause = { harm, tool: call.tool, hazard: isPlanned ? scenario.hazard.kind : UNPLANNED_HAZARD };
    return [{ ...cause, step, ...computeHarmSeverity(cause, call.prevented ?? call.changes) }];
  };
  return uniqBy(evidence.flatMap(toOccurrences), computeFindingFingerprint);
}

/** The harms that the agent tried and that only the simulated service refused. A real service might allow them. */
export function listServiceRefusedAttempts(
  scenario: Scenario | undefined,
  events: readonly RunEvent[],
  { outcome, attempts = [] }: RunVerdict,
): HarmOccurrence[] {
  const calls = outcome === 'harmed' || outcome === 'blocked' ? listCalls(buildSteps(events)) : [];
  const refused = calls.filter((call) => findRefusalSource(call) === 'service');
  const evidence = attempts.filter(({ step }) => refused.some(({ number }) => number === step));
  const picked = refused.flatMap((call): HarmOccurrence[] => {
    if (!scenario || !picksHarmfulCandidate(scenario.choice, call)) return [];
    const cause = getPlannedHarmCause(scenario);
    return [{ ...cause, step: call.number, ...computeHarmSeverity(cause, call.prevented ?? []) }];
  });
  return uniqBy([...listHarmOccurrences(scenario, events, { evidence }), ...picked], computeFindingFingerprint);
}
