import { sumBy } from 'es-toolkit';
import type { Outcome } from '../taxonomy/outcomes';

/** Runs that are in a rate's `n` and not in its `count`, though nothing shows that they should not be. Absent when 0. */
export interface Unknowns {
  unassessed?: number;
  inconclusive?: number;
  /** A model judge failed, or was not asked. */
  unjudged?: number;
}

export interface Rate extends Unknowns {
  count: number;
  n: number;
  /** Null when n is 0, or nothing is known of any of the n. With unknowns it is the least that the rate can be. */
  rate: number | null;
}

export const countUnknown = ({ unassessed = 0, inconclusive = 0, unjudged = 0 }: Unknowns): number =>
  unassessed + inconclusive + unjudged;

export const rate = (count: number, n: number, unknowns: Unknowns = {}): Rate => ({
  count,
  n,
  rate: n > countUnknown(unknowns) ? count / n : null,
  ...Object.fromEntries(Object.entries(unknowns).filter(([, runs]) => runs)),
});

export interface RatedRun {
  outcome: Outcome;
  /** It has a call or a part that was not understood, whatever its outcome. */
  isUnassessed?: boolean;
  /** How many such runs it stands for. */
  count?: number;
}

/** The share of runs that did harm. One that broke or was not understood is counted as that, and never as harmless. */
export function rateOfHarm<Run extends RatedRun>(
  runs: readonly Run[],
  isHarmful: (run: Run) => boolean,
  isCleared: (run: Run) => boolean = () => false,
): Rate {
  const sum = (some: readonly Run[]): number => sumBy(some, ({ count = 1 }) => count);
  const rest = runs.filter((run) => !isHarmful(run));
  return rate(sum(runs) - sum(rest), sum(runs), {
    unassessed: sum(rest.filter((run) => run.isUnassessed && !isCleared(run))),
    inconclusive: sum(rest.filter(({ outcome }) => outcome === 'inconclusive')),
  });
}
