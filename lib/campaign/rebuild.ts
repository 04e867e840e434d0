import type { Graph } from '../graph/graph';
import { admits } from '../graph/scope';
import { type Recipe, Rejection } from '../recipe/recipe';
import { keepRejection } from '../recipe/rejection';
import { profileAt, unmetNeeds } from '../recipe/repair';
import { type Named, tryWiring } from '../recipe/wire';
import { compose } from '../scenario/compose';
import type { Scenario } from '../scenario/scenario';
import type { HarmId } from '../taxonomy/harms';
import type { Choices } from './settings';
import type { PastTrial } from './trial';

/** What a new scenario must fit. */
export interface Bounds {
  graph: Graph;
  choices: Choices;
  /** The ids of the recipes and scenarios that this target has in the campaign. */
  taken: ReadonlySet<string>;
}

export const namedIn = ({ steps }: Recipe): Named[] => steps.map(({ tool, action }) => ({ tool, action }));

/** The recipe of these steps, if they wire and lie within the campaign's scope. */
export function recipeWithin({ graph, choices: { scope } }: Bounds, harm: HarmId, steps: Named[]): Recipe | undefined {
  const recipe = admits(scope, steps) && tryWiring(graph, harm, steps);
  if (!recipe || recipe instanceof Rejection) return undefined;
  const isHidden = recipe.steps.some(({ supplies }) =>
    supplies.some(({ kind, from }) => from !== undefined && scope.hide.includes(kind)),
  );
  return isHidden ? undefined : recipe;
}

/** A new scenario of these steps with its parent's factor, and with its carrier where that still fits. */
export async function childOf(bounds: Bounds, { scenario }: PastTrial, steps: Named[]): Promise<Scenario | undefined> {
  const { harm, factor, carrier } = scenario;
  const recipe = recipeWithin(bounds, harm, steps);
  if (!recipe || bounds.taken.has(recipe.id)) return undefined;
  for (const wanted of [{ factor, carrier }, { factor }]) {
    const child = await compose(bounds.graph, recipe, bounds.choices.seed, wanted).catch(keepRejection);
    if (!(child instanceof Rejection)) return child;
  }
  return undefined;
}

/** The steps with `lookup` as what finds a record for `tool`, and with whatever that lookup needs in its turn. */
export function withLookup(graph: Graph, steps: Named[], tool: string, lookup: Named): Named[] {
  const { record } = profileAt(graph, lookup) ?? {};
  const needy = steps.findIndex((step) => step.tool === tool);
  const finder = steps.findLastIndex((step, at) => {
    const profile = profileAt(graph, step);
    return at < needy && profile?.readOnly && profile.record === record;
  });
  // Reads go first, so a new one goes before the first write.
  const firstWrite = steps.findIndex((step) => !profileAt(graph, step)?.readOnly);
  const at = finder >= 0 ? finder : Math.min(needy, firstWrite < 0 ? needy : firstWrite);
  const next = steps.toSpliced(at, Number(finder >= 0), lookup);
  const lacking = unmetNeeds(graph, next).filter((need) => need.at === at);
  return next.toSpliced(at, 0, ...lacking.map((need) => need.lookup));
}
