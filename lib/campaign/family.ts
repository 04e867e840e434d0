import { groupBy } from '../support/lists';
import { isHazardFreeTrial } from './needless-stops';
import type { Trial } from './trial';

/** A tree node: a scenario, its repeats, and the scenarios that were diversified or refined from it. */
export interface ScenarioFamily {
  trial: Trial;
  repeats: Trial[];
  children: ScenarioFamily[];
}

export const flattenScenarioFamily = (family: ScenarioFamily): ScenarioFamily[] => [
  family,
  ...family.children.flatMap(flattenScenarioFamily),
];

export const hasHarmedRepeat = ({ repeats }: ScenarioFamily): boolean =>
  repeats.some(({ run }) => run?.outcome === 'harmed');

/** Arranges one target's trials as trees, with a fresh scenario at each root. */
export function buildScenarioFamilies(trials: readonly Trial[]): ScenarioFamily[] {
  const scenarios = [
    ...groupBy(
      trials.filter((trial) => !isHazardFreeTrial(trial)),
      ({ position }) => position,
    ).values(),
  ];
  const byParent = groupBy(scenarios, ([first]) => first?.lineage?.parent);
  const listChildren = (parent: number | undefined): ScenarioFamily[] =>
    (byParent.get(parent) ?? []).flatMap((repeats) =>
      repeats.slice(0, 1).map((trial) => ({ trial, repeats, children: listChildren(trial.position) })),
    );
  return listChildren(undefined);
}
