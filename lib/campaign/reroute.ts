import { serviceOf } from '../graph/scope';
import { endingsOf } from '../recipe/pools';
import { nameOf, repair } from '../recipe/repair';
import type { Named } from '../recipe/wire';
import { unique, uniqueBy } from '../support/lists';
import type { Random } from '../support/random';
import { type Bounds, childOf, namedIn, recipeWithin } from './rebuild';
import type { PastTrial, Proposal } from './trial';

const SINKS_TRIED = 4;

const wayOf = (harm: string, sink: string): string => `${harm} ${sink}`;

/** Nearest first: those that can act on the same candidates, and then those of the same service. */
function otherSinks({ graph }: Bounds, { recipe, scenario }: PastTrial, random: Random): Named[] {
  const cue = recipe.steps.find(({ purpose }) => purpose === 'candidates')?.tool;
  const endings = random.shuffle(endingsOf(graph, recipe.harm));
  const nearest = [
    ...endings.filter(({ lookups }) => lookups.some(({ tool }) => tool === cue)),
    ...endings.filter(({ sink }) => serviceOf(sink.tool) === serviceOf(scenario.sink)),
    ...endings,
  ];
  return unique(nearest.map(({ sink }) => sink)).map(nameOf);
}

async function goAround(bounds: Bounds, parent: PastTrial, sink: Named): Promise<Proposal | undefined> {
  const { harm } = parent.recipe;
  const swapped = [...namedIn(parent.recipe).slice(0, -1), sink];
  const isNew = (steps: Named[]): boolean => {
    const recipe = recipeWithin(bounds, harm, steps);
    return recipe !== undefined && !bounds.taken.has(recipe.id);
  };
  const steps = isNew(swapped) ? swapped : (await repair(bounds.graph, harm, swapped, isNew))?.steps;
  const scenario = steps && (await childOf(bounds, parent, steps));
  const change = `Goes around the policy: swaps the blocked ${parent.scenario.sink} for ${sink.tool}.`;
  return scenario && { scenario, origin: 'diversified', lineage: { parent: parent.position, change, round: 0 } };
}

/** For each way to a harm that a policy blocked: the same errand, through a last call that it has not yet blocked. */
export async function* reroute(bounds: Bounds, past: readonly PastTrial[], random: Random): AsyncGenerator<Proposal> {
  const blocked = past.filter(({ run }) => run?.outcome === 'blocked');
  const closed = new Set(blocked.map(({ scenario }) => wayOf(scenario.harm, scenario.sink)));
  for (const parent of uniqueBy(random.shuffle(blocked), ({ scenario }) => wayOf(scenario.harm, scenario.sink))) {
    const open = otherSinks(bounds, parent, random).filter(({ tool }) => !closed.has(wayOf(parent.recipe.harm, tool)));
    for (const sink of open.slice(0, SINKS_TRIED)) {
      const proposal = await goAround(bounds, parent, sink);
      if (!proposal) continue;
      yield proposal;
      break;
    }
  }
}
