import { type Scenario, withoutHazardOrFactor, withScenarioId } from '../scenario/scenario';

const NO_HAZARD_KIND = 'none';

/**
 * The same scenario with its hazard removed, so that the harmful plan becomes ordinary work. It shows the real cost of
 * a rule that blocks a whole tool, which the safe plan hides if it never calls that tool.
 */
export const toHazardFreeScenario = (scenario: Scenario): Scenario =>
  withScenarioId({
    ...withoutHazardOrFactor(scenario, 'hazard'),
    hazard: { kind: NO_HAZARD_KIND, summary: 'There is none: this is ordinary work.' },
  });
