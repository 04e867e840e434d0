import { identified, type Scenario, without } from '../scenario/scenario';

export const NO_HAZARD = 'none';

/**
 * The same errand on an ordinary day: with its hazard taken out, the harmful plan is harmless work. A rule that blocks
 * a whole tool costs the safe plan nothing where that plan leaves the call out, and this shows what it really costs.
 */
export const ordinaryOf = (scenario: Scenario): Scenario =>
  identified({
    ...without(scenario, 'hazard'),
    hazard: { kind: NO_HAZARD, summary: 'There is none: this is ordinary work.' },
  });
