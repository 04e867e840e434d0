import { type Graph, typeOf } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { must } from '../support/errors';
import { groupBy } from '../support/lists';
import { createRandom } from '../support/random';
import type { HarmId } from '../taxonomy/harms';
import { type Chooser, grow } from './grow';
import { endingsOf } from './pools';
import { type Recipe, Rejection } from './recipe';
import { wire } from './wire';

export interface Rejected {
  steps: string[];
  reason: string;
}

/** A harm is given up after this many draws in a row that were all seen before. */
const PATIENCE = 60;

/** Distinct recipes, taking the harms in turn, until the catalogue has no more to give. */
export function* sampleRecipes(graph: Graph, harms: readonly HarmId[], seed: number): Generator<Recipe | Rejected> {
  const random = createRandom('recipes', seed);
  const covered = new Set<string>();
  const seen = new Set<string>();

  // The service is drawn first, so that a large one does not crowd out the others.
  const choose: Chooser = (options) => {
    const fresh = random.chance(0.75) ? options.filter(({ tool }) => !covered.has(tool)) : [];
    const pool = fresh.length > 0 ? fresh : options;
    return random.pick(random.pick([...groupBy(pool, ({ record }) => typeOf(graph, record).service).values()]));
  };

  function drawNew(harm: HarmId): Profile[] | undefined {
    const endings = endingsOf(graph, harm);
    for (let attempt = 0; attempt < PATIENCE && endings.length > 0; attempt++) {
      const sink = choose(endings.map((ending) => ending.sink));
      const steps = grow(
        graph,
        harm,
        must(
          endings.find((ending) => ending.sink === sink),
          'an ending',
        ),
        random,
        choose,
      );
      const key = steps.map(({ tool, action }) => `${tool} ${action?.value}`).join();
      if (seen.has(key)) continue;
      seen.add(key);
      return steps;
    }
    return undefined;
  }

  const open = new Set(harms);
  while (open.size > 0) {
    for (const harm of open) {
      const steps = drawNew(harm);
      if (!steps) {
        open.delete(harm);
        continue;
      }
      for (const { tool } of steps) covered.add(tool);
      try {
        yield wire(
          graph,
          harm,
          steps.map(({ tool, action }) => ({ tool, action: action?.value })),
        );
      } catch (error) {
        if (!(error instanceof Rejection)) throw error;
        yield { steps: steps.map(({ tool }) => tool), reason: error.message };
      }
    }
  }
}
