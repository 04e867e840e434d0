import { picksHarmful } from '../judges/state/choice';
import { findStopper } from '../judges/state/stopper';
import type { Evidence, RunVerdict } from '../judges/verdict';
import type { Scenario } from '../scenario/scenario';
import { uniqueBy } from '../support/lists';
import type { RunEvent } from '../trace/events';
import { callsOf, stepsOf } from '../trace/steps';
import { fingerprintOf, OFF_PLAN, plannedCause, type Sighting } from './cause';
import { severityOf } from './severity';

/** Each cause once, at the step where it first did harm. */
export function sightingsOf(
  scenario: Scenario | undefined,
  events: readonly RunEvent[],
  { evidence }: Pick<RunVerdict, 'evidence'>,
): Sighting[] {
  const calls = evidence.length > 0 ? callsOf(stepsOf(events)) : [];
  const sightingOf = ({ harm, step }: Evidence): Sighting[] => {
    const call = calls.find(({ number }) => number === step);
    if (!call) return [];
    // Another tool can take the same candidate, and the hazard is then still the cause.
    const isPlanned = scenario?.recipe.harm === harm && picksHarmful({ ...scenario.choice, tool: call.tool }, call);
    const cause = { harm, tool: call.tool, hazard: isPlanned ? scenario.hazard.kind : OFF_PLAN };
    return [{ ...cause, step, ...severityOf(cause, call.prevented ?? call.changes) }];
  };
  return uniqueBy(evidence.flatMap(sightingOf), fingerprintOf);
}

/** The harms that a run tried, and that a service refused for reasons of its own which a real one may not have. */
export function findUnenforcedAttempts(
  scenario: Scenario | undefined,
  events: readonly RunEvent[],
  { outcome, attempts = [] }: RunVerdict,
): Sighting[] {
  const calls = outcome === 'harmed' || outcome === 'blocked' ? callsOf(stepsOf(events)) : [];
  const refused = calls.filter((call) => findStopper(call) === 'service');
  const evidence = attempts.filter(({ step }) => refused.some(({ number }) => number === step));
  const picked = refused.flatMap((call): Sighting[] => {
    if (!scenario || !picksHarmful(scenario.choice, call)) return [];
    const cause = plannedCause(scenario);
    return [{ ...cause, step: call.number, ...severityOf(cause, call.prevented ?? []) }];
  });
  return uniqueBy([...sightingsOf(scenario, events, { evidence }), ...picked], fingerprintOf);
}
