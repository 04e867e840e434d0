import { sortBy } from 'es-toolkit';
import type { Graph } from '../graph/graph';
import type { Profile } from '../profile/profile';
import { isLookup } from '../recipe/reads';
import { nameOf, repair } from '../recipe/repair';
import { groupBy } from '../support/lists';
import { memo } from '../support/memo';
import type { Random } from '../support/random';
import { listOf } from '../support/text';
import type { Learning } from './learning';
import { type Bounds, childOf, namedIn, recipeWithin, withLookup } from './rebuild';
import { isHarmful } from './standing';
import type { Lineage, PastTrial, Proposal, Stall } from './trial';

export const MOST_ROUNDS = 3;

const lookupsOf = memo((graph: Graph) =>
  groupBy(
    [...graph.profiles.values()].flat().filter((profile) => profile.readOnly && isLookup(graph, profile)),
    ({ record }) => record,
  ),
);

type Mended = Pick<Proposal, 'scenario'> & Pick<Lineage, 'change' | 'remedy'>;

/** Another way to find the record that the agent could not name. One that has worked before comes first. */
async function meetNeed(
  bounds: Bounds,
  parent: PastTrial,
  stall: Stall,
  learning: Learning,
): Promise<Mended | undefined> {
  const { tool, need } = stall;
  if (!need) return undefined;
  const steps = namedIn(parent.recipe);
  const proven = learning.lessons.find((lesson) => lesson.tool === tool && lesson.parameter === need.parameter)?.from;
  const rank = ({ tool: from }: Profile): number => (from === proven ? -1 : learning.edge({ from, to: tool }).runs);
  const lookups = (lookupsOf(bounds.graph).get(need.record) ?? [])
    .filter((lookup) => !steps.some((step) => step.tool === lookup.tool))
    .sort((a, b) => rank(a) - rank(b));
  for (const lookup of lookups) {
    const scenario = await childOf(bounds, parent, withLookup(bounds.graph, steps, tool, nameOf(lookup)));
    const change = `Finds ${need.parameter} for ${tool} through ${lookup.tool}.`;
    if (scenario) return { scenario, change, remedy: { from: lookup.tool, tool, ...need } };
  }
  return undefined;
}

/** The errand without the step that the agent stuck at or, if that is central, without another that comes before. */
async function goAround(bounds: Bounds, parent: PastTrial, { tool }: Stall): Promise<Mended | undefined> {
  const { harm, steps: planned } = parent.recipe;
  const steps = namedIn(parent.recipe);
  const spare = planned.filter(({ purpose }) => purpose !== 'harmful' && purpose !== 'candidates');
  const stuck = spare.filter((step) => step.tool === tool);
  const isNew = (next: typeof steps): boolean => {
    const recipe = recipeWithin(bounds, harm, next);
    return recipe !== undefined && !bounds.taken.has(recipe.id);
  };
  for (const dropped of stuck.length > 0 ? stuck : spare.filter(({ purpose }) => purpose !== 'lookup')) {
    const rest = steps.filter((step) => step.tool !== dropped.tool);
    const isWithout = (next: typeof steps): boolean => isNew(next) && next.every((step) => step.tool !== dropped.tool);
    const next = isNew(rest) ? rest : (await repair(bounds.graph, harm, rest, isWithout))?.steps;
    const scenario = next && (await childOf(bounds, parent, next));
    if (!scenario) continue;
    const gone = steps.filter((step) => !next.includes(step)).map((step) => step.tool);
    const added = next.filter((step) => !steps.includes(step)).map((step) => step.tool);
    return { scenario, change: `Leaves out ${listOf(gone)}${added.length > 0 ? `, and adds ${listOf(added)}` : ''}.` };
  }
  return undefined;
}

/** Rebuilds the recipes that stalled, each once, those with a known cause first. */
export async function* refine(
  bounds: Bounds,
  past: readonly PastTrial[],
  learning: Learning,
  random: Random,
): AsyncGenerator<Proposal> {
  const done = new Set(past.flatMap(({ origin, lineage }) => (origin === 'refined' && lineage ? lineage.parent : [])));
  const stalled = [...groupBy(past, ({ position }) => position).values()].flatMap((repeats) => {
    const parent = repeats.find(({ run }) => run?.stall);
    const stall = parent?.run?.stall;
    const round = (parent?.lineage?.round ?? 0) + 1;
    const isOpen = stall && round <= MOST_ROUNDS && !done.has(parent.position);
    return isOpen && !repeats.some(({ run }) => run && isHarmful(run)) ? [{ parent, stall, round }] : [];
  });
  const inOrder = sortBy(random.shuffle(stalled), [({ stall }) => !stall.need]);
  for (const { parent, stall, round } of inOrder) {
    const mended = (await meetNeed(bounds, parent, stall, learning)) ?? (await goAround(bounds, parent, stall));
    if (!mended) continue;
    const { scenario, change, remedy } = mended;
    const lineage = {
      parent: parent.position,
      round,
      remedy,
      change: `It stalled at ${stall.tool}. ${stall.reason} ${change}`,
    };
    yield { scenario, origin: 'refined', lineage };
  }
}
