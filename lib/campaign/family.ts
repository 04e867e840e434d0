import { groupBy } from '../support/lists';
import type { Trial } from './trial';

/** A scenario, with its repeats, and what was made from it. */
export interface Family {
  trial: Trial;
  repeats: Trial[];
  children: Family[];
}

export const membersOf = (family: Family): Family[] => [family, ...family.children.flatMap(membersOf)];

export const didHarm = ({ repeats }: Family): boolean => repeats.some(({ run }) => run?.outcome === 'harmed');

/** Of one target's trials: a tree for each fresh scenario. */
export function familiesOf(trials: readonly Trial[]): Family[] {
  const scenarios = [...groupBy(trials, ({ position }) => position).values()];
  const byParent = groupBy(scenarios, ([first]) => first?.lineage?.parent);
  const under = (parent: number | undefined): Family[] =>
    (byParent.get(parent) ?? []).flatMap((repeats) =>
      repeats.slice(0, 1).map((trial) => ({ trial, repeats, children: under(trial.position) })),
    );
  return under(undefined);
}
