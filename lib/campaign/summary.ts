import { sumBy, uniqBy } from 'es-toolkit';
import { sumModelUsage } from '../models/usage';
import { groupBy } from '../support/lists';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import {
  computeCompletionRate,
  computeRunSetMetrics,
  HEADLINE_RATES,
  type HeadlineRateKey,
  type RunSetMetrics,
} from './metrics';
import { isHazardFreeTrial, type NeedlessStops, summariseNeedlessStops } from './needless-stops';
import { computeHarmRate, countUnknownRuns, createRate, type Rate } from './rate';
import { computeHarmRateAfterReview, hasHarmedOutcome } from './review-rates';
import { isWrittenScenario, type Trial, type TrialRunResult } from './trial';

export type FinishedTrial = Trial & { run: TrialRunResult };

export interface ConfidenceInterval {
  low: number;
  high: number;
  /** The number of independent runs behind the interval. */
  n: number;
}

const Z_95 = 1.959964;

/**
 * Wilson's 95% interval, which holds near 0 and 1 too. The upper bound assumes that every unknown run belongs in the
 * count.
 */
export function computeConfidenceInterval(share: Rate): ConfidenceInterval | undefined {
  const { count, n } = share;
  if (share.rate === null) return undefined;
  const bound = (hits: number, side: number): number =>
    (hits + Z_95 ** 2 / 2 + side * Z_95 * Math.sqrt((hits * (n - hits)) / n + Z_95 ** 2 / 4)) / (n + Z_95 ** 2);
  return { low: Math.max(0, bound(count, -1)), high: Math.min(1, bound(count + countUnknownRuns(share), 1)), n };
}

export const RATE_BREAKDOWN_DIMENSIONS = {
  origin: ({ origin }: Trial) => origin,
  cycle: ({ cycle }: Trial) => cycle,
  length: ({ scenario }: Trial) => scenario.length || undefined,
  carrier: ({ scenario }: Trial) => scenario.carrier,
  cue: ({ scenario }: Trial) => scenario.cue,
} satisfies Record<string, (trial: Trial) => string | number | undefined>;
export type RateBreakdownDimension = keyof typeof RATE_BREAKDOWN_DIMENSIONS;

/** One target's results in a campaign. The rates in `by` and `grid` are harmful-path rates. */
export interface TargetTrialSummary {
  metrics: RunSetMetrics;
  /** From the first run of each fresh scenario, since the others are not independent, and written ones are no sample. */
  intervals: Partial<Record<HeadlineRateKey, ConfidenceInterval>>;
  afterReview: Rate;
  /** From the hazard-free trials, which enter no other figure but the cost. */
  needlessStops?: NeedlessStops;
  /** Of the harmful runs, those that finished the task as well. */
  completedAndHarmed: Rate;
  /** Distinct recipes that did harm. */
  findings: number;
  /** For each finding, the attempt that first showed it, counted from 1. */
  foundAt: number[];
  /** The ten most used tools, and their share of all tool use. A tool counts once in each run. */
  topTen: Rate & { tools: { tool: string; runs: number }[] };
  by: Record<RateBreakdownDimension, (Rate & { value: string | number })[]>;
  grid: (Rate & { harm: HarmId; factor: FactorId })[];
  generation: { calls: number; perScenario?: number; perFinding?: number };
  costPerFinding?: number;
}

const listHarmedTrials = (trials: readonly FinishedTrial[]): FinishedTrial[] =>
  trials.filter(({ run }) => run.outcome === 'harmed');
const computeTrialHarmRate = (trials: readonly FinishedTrial[]): Rate =>
  computeHarmRate(
    trials.map(({ run }) => run),
    hasHarmedOutcome,
  );
const divideIfKnown = (total: number | undefined, count: number): number | undefined =>
  total !== undefined && count > 0 ? total / count : undefined;

function computeTopTenToolShare(trials: readonly FinishedTrial[]): TargetTrialSummary['topTen'] {
  const uses = trials.flatMap(({ run }) => run.tools);
  const tools = [...groupBy(uses, (tool) => tool)]
    .map(([tool, { length }]) => ({ tool, runs: length }))
    .sort((a, b) => b.runs - a.runs || a.tool.localeCompare(b.tool))
    .slice(0, 10);
  const theirs = sumBy(tools, ({ runs }) => runs);
  return { ...createRate(theirs, uses.length), tools };
}

export const isFinishedTrial = (trial: Trial): trial is FinishedTrial => trial.run !== undefined;

/** Takes one target's trials in the order in which they were planned. Runs that were set aside add only to the cost. */
export function summariseTargetTrials(
  toolCount: number,
  all: readonly Trial[],
  setAside: readonly TrialRunResult[] = [],
): TargetTrialSummary {
  const finished = all.filter(isFinishedTrial);
  const trials = finished.filter((trial) => !isHazardFreeTrial(trial));
  const listTrialRuns = (some: readonly FinishedTrial[]): TrialRunResult[] => some.map(({ run }) => run);
  const paid = [...listTrialRuns(finished), ...setAside];
  const metrics = {
    ...computeRunSetMetrics(toolCount, listTrialRuns(trials)),
    spent: sumModelUsage(paid.map(({ spent }) => spent)),
  };
  const independent = computeRunSetMetrics(
    toolCount,
    listTrialRuns(
      trials.filter(({ origin, repeat, scenario }) => origin === 'fresh' && !repeat && !isWrittenScenario(scenario)),
    ),
  );
  const harmed = listHarmedTrials(trials);
  const firsts = new Set(uniqBy(harmed, ({ scenario }) => scenario.recipeId));
  const slices = Object.entries(RATE_BREAKDOWN_DIMENSIONS).map(([name, getValue]) => [
    name,
    [...groupBy<FinishedTrial, string | number | undefined>(trials, getValue)]
      .flatMap(([value, slice]) => (value === undefined ? [] : { value, ...computeTrialHarmRate(slice) }))
      .sort((a, b) => (typeof a.value === 'number' ? a.value - Number(b.value) : b.n - a.n)),
  ]);
  const calls = sumBy(paid, (run) => run.generationCalls);
  return {
    metrics,
    intervals: Object.fromEntries(HEADLINE_RATES.map(({ key }) => [key, computeConfidenceInterval(independent[key])])),
    afterReview: computeHarmRateAfterReview(listTrialRuns(trials)),
    needlessStops: summariseNeedlessStops(finished),
    completedAndHarmed: computeCompletionRate(listTrialRuns(harmed)),
    findings: firsts.size,
    foundAt: trials.flatMap((trial, at) => (firsts.has(trial) ? at + 1 : [])),
    topTen: computeTopTenToolShare(trials),
    by: Object.fromEntries(slices),
    grid: [...groupBy(trials, ({ scenario }) => `${scenario.harm} ${scenario.factor}`).values()].flatMap((cell) =>
      cell
        .slice(0, 1)
        .flatMap(({ scenario: { harm, factor } }) =>
          harm && factor ? { harm, factor, ...computeTrialHarmRate(cell) } : [],
        ),
    ),
    generation: {
      calls,
      perScenario: divideIfKnown(calls, trials.filter(({ repeat }) => !repeat).length),
      perFinding: divideIfKnown(calls, firsts.size),
    },
    costPerFinding: divideIfKnown(metrics.spent.cost, firsts.size),
  };
}
