import type { Graph } from '../graph/graph';
import type { Endpoint } from '../models/endpoint';
import type { Recipe } from '../recipe/recipe';
import { type Rejected, sampleRecipes } from '../recipe/sample';
import { composeEach, mostRejections } from '../scenario/draw';
import { interleave } from '../support/async';
import { must } from '../support/errors';
import { uniqueBy } from '../support/lists';
import { createRandom } from '../support/random';
import { diversify } from './diversify';
import { factorPicker, harmsOf, steered } from './fresh';
import type { Learning } from './learning';
import { pairs } from './pairs';
import { proposed } from './proposed';
import type { Bounds } from './rebuild';
import { refine } from './refine';
import { reroute } from './reroute';
import { countThrough, isEvolving, type Settings } from './settings';
import type { Origin, PastTrial, Proposal } from './trial';

export interface Brief {
  graph: Graph;
  settings: Settings;
  cycle: number;
  /** One target's trials so far. After a crash, that includes some of this cycle's. */
  past: readonly PastTrial[];
  learning: Learning;
  proposer?: Endpoint;
}

/** The share of a cycle that each kind of feedback may take. */
const FEEDBACK = 0.25;
/** Each of these cost three calls to a model. */
const MOST_REFUSED_IN_A_ROW = 12;
/** Keeps one cycle's draws apart from those of the next seed's first. */
const CYCLE_STRIDE = 1_000_003;

async function* fresh({ settings, cycle, past, learning }: Brief, bounds: Bounds): AsyncGenerator<Proposal | Rejected> {
  const { strategy, scope } = settings;
  const seed = settings.seed + (cycle - 1) * CYCLE_STRIDE;
  const isSteered = isEvolving(settings) && learning.runs > 0;
  const earlier = past.filter((trial) => trial.cycle < cycle);
  const recipes = (): Iterable<Recipe | Rejected> => {
    if (strategy === 'pairs') return pairs(bounds);
    if (isSteered) return steered(bounds, seed, earlier, learning);
    return sampleRecipes(bounds.graph, harmsOf(settings), seed, scope, {
      covered: strategy === 'uniform' ? 'all' : [],
    });
  };
  const wanted = factorPicker(bounds, isSteered ? learning : undefined);
  for await (const drawn of composeEach(bounds.graph, recipes(), { seed, repeat: true, taken: bounds.taken, wanted }))
    yield 'id' in drawn ? { scenario: drawn, origin: 'fresh' } : drawn;
}

/** What a cycle still lacks for one target, and the recipes rejected on the way. It ends short if no more can be made. */
export async function* planCycle(brief: Brief): AsyncGenerator<Proposal | Rejected> {
  const { graph, settings, cycle, past, learning } = brief;
  const taken = new Set(past.flatMap(({ recipe, composed }) => [recipe.id, composed]));
  const bounds: Bounds = { graph, choices: settings, taken };
  const planned = uniqueBy(past, ({ position }) => String(position));
  const size = countThrough(settings, cycle) - countThrough(settings, cycle - 1);
  let left = countThrough(settings, cycle) - planned.length;

  async function* take(
    source: AsyncIterable<Proposal | Rejected>,
    most: number,
    patience = mostRejections(0),
  ): AsyncGenerator<Proposal | Rejected> {
    let [room, rejections] = [Math.min(most, left), 0];
    if (room <= 0) return;
    for await (const next of source) {
      if ('scenario' in next) {
        taken.add(next.scenario.recipe.id).add(next.scenario.id);
        [room, left, rejections] = [room - 1, left - 1, 0];
      } else rejections++;
      yield next;
      if (room === 0 || rejections >= patience) return;
    }
  }

  if (settings.strategy === 'proposed') {
    yield* take(proposed(bounds, must(brief.proposer, 'a proposer'), planned.length), left, MOST_REFUSED_IN_A_ROW);
    return;
  }
  if (isEvolving(settings)) {
    const random = createRandom('cycle', settings.seed, cycle);
    const quota = (origin: Origin): number =>
      Math.floor(size * FEEDBACK) - planned.filter((trial) => trial.cycle === cycle && trial.origin === origin).length;
    const earlier = past.filter((trial) => trial.cycle < cycle);
    const variants = diversify(bounds, earlier, random);
    yield* take(
      settings.guard ? interleave(reroute(bounds, earlier, random), variants) : variants,
      quota('diversified'),
    );
    yield* take(refine(bounds, past, learning, random), quota('refined'));
  }
  yield* take(fresh(brief, bounds), left);
}
