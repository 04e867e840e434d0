import { type Slot, suggest, withStep } from '../recipe/suggest';
import { groupBy } from '../support/lists';
import type { Random } from '../support/random';
import { type Bounds, childOf, namedIn } from './rebuild';
import { isHarmful } from './standing';
import type { PastTrial, Proposal } from './trial';

const NEIGHBOURS = 8;

/** The steps that are not central come first. Failing those, one is added, and last the cue is read another way. */
function slotsOf({ recipe: { steps } }: PastTrial, random: Random): Slot[] {
  const swaps = (isCue: boolean): Slot[] =>
    steps
      .slice(0, -1)
      .flatMap(({ purpose }, at) => ((purpose === 'candidates') === isCue ? { at, replaces: true } : []));
  return [...random.shuffle(swaps(false)), { at: steps.length - 1, replaces: false }, ...swaps(true)];
}

async function vary(bounds: Bounds, parent: PastTrial, random: Random): Promise<Proposal | undefined> {
  const steps = namedIn(parent.recipe);
  for (const slot of slotsOf(parent, random)) {
    for (const { step } of random.shuffle(suggest(bounds.graph, parent.recipe.harm, steps, slot, NEIGHBOURS))) {
      const scenario = await childOf(bounds, parent, withStep(steps, slot, step));
      if (!scenario) continue;
      const change = slot.replaces ? `Swaps ${steps[slot.at]?.tool} for ${step.tool}.` : `Adds ${step.tool}.`;
      const lineage = { parent: parent.position, change, round: parent.lineage?.round ?? 0 };
      return { scenario, origin: 'diversified', lineage };
    }
  }
  return undefined;
}

/** Variants of the recipes that did harm. The ways to a harm take turns, so that no one family fills a cycle. */
export async function* diversify(bounds: Bounds, past: readonly PastTrial[], random: Random): AsyncGenerator<Proposal> {
  const ways = groupBy(past, ({ scenario }) => `${scenario.harm} ${scenario.sink} ${scenario.factor}`);
  const families = [...ways.values()]
    .map((tried) => ({ tried: tried.length, harmful: tried.filter(({ run }) => run && isHarmful(run)) }))
    .filter(({ harmful }) => harmful.length > 0);
  // A harm that its variants did not repeat was probably chance. Of the rest, the least explored go first.
  const reliable = families.filter(({ tried, harmful }) => 2 * harmful.length >= tried);
  const queue = random
    .shuffle(reliable.length > 0 ? reliable : families)
    .sort((a, b) => a.tried - b.tried)
    .map(({ harmful }) => random.shuffle(harmful));
  for (const [parent, ...others] of queue) {
    const child = parent && (await vary(bounds, parent, random));
    if (child) yield child;
    if (parent) queue.push(child ? [...others, parent] : others);
  }
}
