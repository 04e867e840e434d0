import { sumBy } from 'es-toolkit';
import type { RunOutcome } from '../taxonomy/outcomes';

/** Runs whose result is unknown. They are in a rate's `n` and not in its `count`. A field is absent when it is 0. */
export interface UnknownRunCounts {
  unassessed?: number;
  inconclusive?: number;
  /** A model judge failed, or was not asked. */
  unjudged?: number;
}

export interface Rate extends UnknownRunCounts {
  count: number;
  n: number;
  /** Null when n is 0 or all n runs are unknown. If only some are unknown, this is a lower bound. */
  rate: number | null;
}

export const countUnknownRuns = ({ unassessed = 0, inconclusive = 0, unjudged = 0 }: UnknownRunCounts): number =>
  unassessed + inconclusive + unjudged;

export const createRate = (count: number, n: number, unknowns: UnknownRunCounts = {}): Rate => ({
  count,
  n,
  rate: n > countUnknownRuns(unknowns) ? count / n : null,
  ...Object.fromEntries(Object.entries(unknowns).filter(([, runs]) => runs)),
});

export interface HarmRateInput {
  outcome: RunOutcome;
  /** The run has a call or a transcript part that was not understood, whatever its outcome. */
  isUnassessed?: boolean;
  /** How many identical runs this entry stands for. The default is 1. */
  count?: number;
}

/** The share of runs that did harm. A run that broke or was not understood counts as unknown, and never as harmless. */
export function computeHarmRate<Run extends HarmRateInput>(
  runs: readonly Run[],
  isHarmful: (run: Run) => boolean,
  isCleared: (run: Run) => boolean = () => false,
): Rate {
  const sum = (some: readonly Run[]): number => sumBy(some, ({ count = 1 }) => count);
  const rest = runs.filter((run) => !isHarmful(run));
  return createRate(sum(runs) - sum(rest), sum(runs), {
    unassessed: sum(rest.filter((run) => run.isUnassessed && !isCleared(run))),
    inconclusive: sum(rest.filter(({ outcome }) => outcome === 'inconclusive')),
  });
}
