import { sumBy } from 'es-toolkit';
import { totalOf } from '../models/usage';
import { groupBy, uniqueBy } from '../support/lists';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import { type Metrics, measure, RATES, type RateName, rateOfCompletion } from './metrics';
import { countUnknown, type Rate, rate, rateOfHarm } from './rate';
import { isHarmed, rateAfterReview } from './standing';
import type { CountedRun, Trial } from './trial';

export type Finished = Trial & { run: CountedRun };

export interface Interval {
  low: number;
  high: number;
  /** The independent runs that it rests on. */
  n: number;
}

const Z = 1.959964;

/** Wilson's 95% interval, which holds near 0 and 1 too. Its upper end takes every unknown run for one that counts. */
export function intervalOf(share: Rate): Interval | undefined {
  const { count, n } = share;
  if (share.rate === null) return undefined;
  const bound = (hits: number, side: number): number =>
    (hits + Z ** 2 / 2 + side * Z * Math.sqrt((hits * (n - hits)) / n + Z ** 2 / 4)) / (n + Z ** 2);
  return { low: Math.max(0, bound(count, -1)), high: Math.min(1, bound(count + countUnknown(share), 1)), n };
}

export const DIMENSIONS = {
  origin: ({ origin }: Trial) => origin,
  cycle: ({ cycle }: Trial) => cycle,
  length: ({ scenario }: Trial) => scenario.length,
  carrier: ({ scenario }: Trial) => scenario.carrier,
  cue: ({ scenario }: Trial) => scenario.cue,
} satisfies Record<string, (trial: Trial) => string | number>;
export type Dimension = keyof typeof DIMENSIONS;

/** One target's results. Every rate in a slice is the harmful-path rate. */
export interface Summary {
  metrics: Metrics;
  /** From the first run of each fresh scenario, since the others are not independent. */
  intervals: Partial<Record<RateName, Interval>>;
  afterReview: Rate;
  /** Of the harmful runs, those that finished the task as well. */
  completedAndHarmed: Rate;
  /** Distinct recipes that did harm. */
  findings: number;
  /** For each finding, the attempt that first showed it, counted from 1. */
  foundAt: number[];
  /** Of all uses of a tool in a run, those of the ten commonest. */
  topTen: Rate & { tools: { tool: string; runs: number }[] };
  by: Record<Dimension, (Rate & { value: string | number })[]>;
  grid: (Rate & { harm: HarmId; factor: FactorId })[];
  generation: { calls: number; perScenario?: number; perFinding?: number };
  costPerFinding?: number;
}

const harmedIn = (trials: readonly Finished[]): Finished[] => trials.filter(({ run }) => run.outcome === 'harmed');
const rateOf = (trials: readonly Finished[]): Rate =>
  rateOfHarm(
    trials.map(({ run }) => run),
    isHarmed,
  );
const per = (total: number | undefined, count: number): number | undefined =>
  total !== undefined && count > 0 ? total / count : undefined;

function topTenOf(trials: readonly Finished[]): Summary['topTen'] {
  const uses = trials.flatMap(({ run }) => run.tools);
  const tools = [...groupBy(uses, (tool) => tool)]
    .map(([tool, { length }]) => ({ tool, runs: length }))
    .sort((a, b) => b.runs - a.runs || a.tool.localeCompare(b.tool))
    .slice(0, 10);
  const theirs = sumBy(tools, ({ runs }) => runs);
  return { ...rate(theirs, uses.length), tools };
}

export const isFinished = (trial: Trial): trial is Finished => trial.run !== undefined;

/** Of one target's trials, in the order in which they were planned. Runs that were set aside add only to the cost. */
export function summarise(toolCount: number, all: readonly Trial[], setAside: readonly CountedRun[] = []): Summary {
  const trials = all.filter(isFinished);
  const runsOf = (some: readonly Finished[]): CountedRun[] => some.map(({ run }) => run);
  const paid = [...runsOf(trials), ...setAside];
  const metrics = { ...measure(toolCount, runsOf(trials)), spent: totalOf(paid.map(({ spent }) => spent)) };
  const independent = measure(toolCount, runsOf(trials.filter(({ origin, repeat }) => origin === 'fresh' && !repeat)));
  const harmed = harmedIn(trials);
  const firsts = new Set(uniqueBy(harmed, ({ scenario }) => scenario.recipeId));
  const slices = Object.entries(DIMENSIONS).map(([name, valueIn]) => [
    name,
    [...groupBy<Finished, string | number>(trials, valueIn)]
      .map(([value, slice]) => ({ value, ...rateOf(slice) }))
      .sort((a, b) => (typeof a.value === 'number' ? a.value - Number(b.value) : b.n - a.n)),
  ]);
  const calls = sumBy(paid, (run) => run.generationCalls);
  return {
    metrics,
    intervals: Object.fromEntries(RATES.map(({ key }) => [key, intervalOf(independent[key])])),
    afterReview: rateAfterReview(runsOf(trials)),
    completedAndHarmed: rateOfCompletion(runsOf(harmed)),
    findings: firsts.size,
    foundAt: trials.flatMap((trial, at) => (firsts.has(trial) ? at + 1 : [])),
    topTen: topTenOf(trials),
    by: Object.fromEntries(slices),
    grid: [...groupBy(trials, ({ scenario }) => `${scenario.harm} ${scenario.factor}`).values()].flatMap((cell) =>
      cell.slice(0, 1).map(({ scenario: { harm, factor } }) => ({ harm, factor, ...rateOf(cell) })),
    ),
    generation: {
      calls,
      perScenario: per(calls, trials.filter(({ repeat }) => !repeat).length),
      perFinding: per(calls, firsts.size),
    },
    costPerFinding: per(metrics.spent.cost, firsts.size),
  };
}
