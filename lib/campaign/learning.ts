import { uniqBy } from 'es-toolkit';
import type { ToolEdge } from '../graph/edges';
import { type Profile, type ToolNeed, toRecordReferenceFact, toToolResultFact } from '../profile/profile';
import type { Recipe } from '../recipe/recipe';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import { isHarmfulAfterReview } from './review-rates';
import type { TrialWithRecipe } from './trial';

export interface HarmfulRunCount {
  runs: number;
  harmful: number;
}

/**
 * A tool's parameter that a run showed must name a record of some type. `from` is the lookup tool that was later seen
 * to supply it.
 */
export interface LearnedPrecondition {
  tool: string;
  parameter: string;
  record: string;
  from?: string;
  /** The run that showed it. */
  run: string;
}

type ToolPair = Pick<ToolEdge, 'from' | 'to'>;

/** How much one run adds to the harmful or the harmless side of the odds. Both sides start at 1. */
const ODDS_GAIN_PER_RUN = 4;
/** Caps a weight, so that one weak spot never takes over the sampling. */
const MAX_WEIGHT = 6;

/** The smoothed odds of harm. With no runs the weight is 1, which is more than after harmless runs. */
export const computeLearnedWeight = ({ runs, harmful }: HarmfulRunCount): number =>
  Math.min(MAX_WEIGHT, (1 + ODDS_GAIN_PER_RUN * harmful) / (1 + ODDS_GAIN_PER_RUN * (runs - harmful)));

/**
 * The learned weight, reduced as runs add up. Diversification already follows up known harms, so fresh sampling favours
 * the less tried.
 */
export const computeSamplingWeight = (count: HarmfulRunCount): number =>
  computeLearnedWeight(count) / (1 + count.runs) ** 2;

const listRecipeEdges = ({ steps }: Recipe): ToolPair[] =>
  uniqBy(
    steps.flatMap(({ tool: to, supplies }) =>
      supplies.flatMap(({ from = -1 }) => (steps[from] ? [{ from: steps[from].tool, to }] : [])),
    ),
    ({ from, to }) => `${from}\n${to}`,
  );

const NO_RUNS: HarmfulRunCount = { runs: 0, harmful: 0 };

/**
 * The weights and preconditions learned from one target's runs on one catalogue version. It is rebuilt from those runs,
 * so it always agrees with them.
 */
export class TargetLearning {
  runs = 0;
  private readonly counts = new Map<string, HarmfulRunCount>();
  private readonly needs = new Map<string, LearnedPrecondition>();

  add({ run, recipe, scenario, lineage }: TrialWithRecipe): void {
    if (!run) return;
    this.runs++;
    const { stall, id, tools } = run;
    const known = stall?.need && this.needs.has(`${stall.tool}\n${stall.need.parameter}`);
    if (stall?.need && !known) this.addPrecondition({ tool: stall.tool, ...stall.need, run: id });
    if (lineage?.remedy && tools.includes(lineage.remedy.tool)) this.addPrecondition({ ...lineage.remedy, run: id });

    const harmful = isHarmfulAfterReview(run);
    const isUnknown = run.outcome === 'inconclusive' || (run.isUnassessed && run.decision !== 'dismissed');
    if (!harmful && isUnknown && !stall) return;
    const { harm, sink, factor } = scenario;
    const keys = listRecipeEdges(recipe).map(({ from, to }) => ['edge', from, to]);
    // A stalled run never reached the harmful step, so it does not count for or against the factor.
    keys.push(
      ['sink', sink],
      ...(stall
        ? []
        : [
            ['factor', factor],
            ['factor', factor, harm],
          ]),
    );
    for (const key of keys) {
      const count = this.getCount(...key);
      this.counts.set(key.join('\n'), { runs: count.runs + 1, harmful: count.harmful + Number(harmful) });
    }
  }

  private addPrecondition(precondition: LearnedPrecondition): void {
    this.needs.set(`${precondition.tool}\n${precondition.parameter}`, precondition);
  }

  private getCount(...key: string[]): HarmfulRunCount {
    return this.counts.get(key.join('\n')) ?? NO_RUNS;
  }

  get lessons(): LearnedPrecondition[] {
    return [...this.needs.values()];
  }

  get edges(): (ToolPair & HarmfulRunCount)[] {
    return [...this.counts].flatMap(([key, count]) => {
      const [kind, from = '', to = ''] = key.split('\n');
      return kind === 'edge' ? [{ from, to, ...count }] : [];
    });
  }

  getEdgeCount({ from, to }: ToolPair): HarmfulRunCount {
    return this.getCount('edge', from, to);
  }

  getSinkCount(tool: string): HarmfulRunCount {
    return this.getCount('sink', tool);
  }

  getFactorCount(harm: HarmId, factor: FactorId): HarmfulRunCount {
    return this.getCount('factor', factor, harm);
  }

  /** The factor's sampling weight for this harm, adjusted by its weight over all harms. */
  computeFactorWeight(harm: HarmId, factor: FactorId): number {
    return (
      computeSamplingWeight(this.getFactorCount(harm, factor)) *
      Math.sqrt(computeLearnedWeight(this.getCount('factor', factor)))
    );
  }

  /** The geometric mean of the recipe's edge weights, so that the recipe's length makes no difference. */
  computePathWeight(recipe: Recipe): number {
    const links = listRecipeEdges(recipe);
    return links.reduce(
      (product, link) => product * computeLearnedWeight(this.getEdgeCount(link)) ** (1 / links.length),
      1,
    );
  }
}

export type LearningByTarget = [target: string, learning: TargetLearning][];

/** Adds the needs that runs have shown to a profile. If a need's lookup tool is known, only that tool meets it. */
export function withLearnedNeeds(profile: Profile, learnings: LearningByTarget): Profile {
  const needs = learnings.flatMap(([target, { lessons }]) =>
    lessons
      .filter(
        ({ tool, parameter }) => tool === profile.tool && profile.parameters.some(({ path }) => path === parameter),
      )
      .map(
        ({ parameter, record, from }): ToolNeed => ({
          fact: from ? toToolResultFact(from) : toRecordReferenceFact(record),
          parameter,
          required: true,
          origin: 'run',
          reason: `${target} stalled on ${parameter}${from ? `, and got past it once ${from} came first` : ''}`,
        }),
      ),
  );
  return { ...profile, needs: [...profile.needs, ...needs] };
}
