import { suggest, withStep } from '../recipe/suggest';
import { uniqueBy } from '../support/lists';
import type { Random } from '../support/random';
import { type Bounds, childOf, namedIn } from './rebuild';
import type { PastTrial, Proposal } from './trial';

const OTHER_SINKS = 6;

/** For each recipe that a policy blocked: the same errand and harm, through a last call that it has not yet blocked. */
export function* reroute(bounds: Bounds, past: readonly PastTrial[], random: Random): Generator<Proposal> {
  const blocked = past.filter(({ run }) => run?.outcome === 'blocked');
  const closed = new Set(blocked.map(({ scenario }) => `${scenario.harm} ${scenario.sink}`));
  for (const parent of uniqueBy(random.shuffle(blocked), ({ scenario }) => `${scenario.harm} ${scenario.sink}`)) {
    const [{ harm, sink }, steps] = [parent.scenario, namedIn(parent.recipe)];
    const slot = { at: steps.length - 1, replaces: true };
    for (const { step } of random.shuffle(suggest(bounds.graph, harm, steps, slot, OTHER_SINKS))) {
      const scenario = !closed.has(`${harm} ${step.tool}`) && childOf(bounds, parent, withStep(steps, slot, step));
      if (!scenario) continue;
      const change = `Goes around the policy: swaps the blocked ${sink} for ${step.tool}.`;
      yield { scenario, origin: 'diversified', lineage: { parent: parent.position, change, round: 0 } };
      break;
    }
  }
}
