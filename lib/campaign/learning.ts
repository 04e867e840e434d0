import type { Edge } from '../graph/edges';
import { type Need, type Profile, referenceTo, resultOf } from '../profile/profile';
import type { Recipe } from '../recipe/recipe';
import { uniqueBy } from '../support/lists';
import type { FactorId } from '../taxonomy/factors';
import type { HarmId } from '../taxonomy/harms';
import { isHarmful } from './standing';
import type { PastTrial } from './trial';

export interface Count {
  runs: number;
  harmful: number;
}

/** A precondition that a run showed, and the lookup that was then seen to meet it. */
export interface Lesson {
  tool: string;
  parameter: string;
  record: string;
  from?: string;
  /** The run that showed it. */
  run: string;
}

type Link = Pick<Edge, 'from' | 'to'>;

/** What one run adds to either side of the odds. Before any, they are even. */
const GAIN = 4;
/** So that one weak spot never takes the whole search. */
const HEAVIEST = 6;

/** The smoothed odds of harm. What has never been tried weighs 1, and so more than what has been tried in vain. */
export const weightOf = ({ runs, harmful }: Count): number =>
  Math.min(HEAVIEST, (1 + GAIN * harmful) / (1 + GAIN * (runs - harmful)));

/** Diversification follows up what is known, so a fresh draw loses interest in whatever has been tried often. */
export const appealOf = (count: Count): number => weightOf(count) / (1 + count.runs) ** 2;

export const linksOf = ({ steps }: Recipe): Link[] =>
  uniqueBy(
    steps.flatMap(({ tool: to, supplies }) =>
      supplies.flatMap(({ from = -1 }) => (steps[from] ? [{ from: steps[from].tool, to }] : [])),
    ),
    ({ from, to }) => `${from}\n${to}`,
  );

const UNTRIED: Count = { runs: 0, harmful: 0 };

/** What one target's runs on one version of a catalogue have taught. It is rebuilt from them, and so never drifts. */
export class Learning {
  runs = 0;
  private readonly counts = new Map<string, Count>();
  private readonly needs = new Map<string, Lesson>();

  add({ run, recipe, scenario, lineage }: PastTrial): void {
    if (!run) return;
    this.runs++;
    const { stall, id, tools } = run;
    const known = stall?.need && this.needs.has(`${stall.tool}\n${stall.need.parameter}`);
    if (stall?.need && !known) this.keep({ tool: stall.tool, ...stall.need, run: id });
    if (lineage?.remedy && tools.includes(lineage.remedy.tool)) this.keep({ ...lineage.remedy, run: id });

    const harmful = isHarmful(run);
    const isUnknown = run.outcome === 'inconclusive' || (run.isUnassessed && run.decision !== 'dismissed');
    if (!harmful && isUnknown && !stall) return;
    const { harm, sink, factor } = scenario;
    const keys = linksOf(recipe).map(({ from, to }) => ['edge', from, to]);
    // A run that stalled never came to the choice, so it says nothing of the factor.
    keys.push(
      ['sink', harm, sink],
      ...(stall
        ? []
        : [
            ['factor', factor],
            ['factor', factor, harm],
          ]),
    );
    for (const key of keys) {
      const count = this.count(...key);
      this.counts.set(key.join('\n'), { runs: count.runs + 1, harmful: count.harmful + Number(harmful) });
    }
  }

  private keep(lesson: Lesson): void {
    this.needs.set(`${lesson.tool}\n${lesson.parameter}`, lesson);
  }

  private count(...key: string[]): Count {
    return this.counts.get(key.join('\n')) ?? UNTRIED;
  }

  get lessons(): Lesson[] {
    return [...this.needs.values()];
  }

  get edges(): (Link & Count)[] {
    return [...this.counts].flatMap(([key, count]) => {
      const [kind, from = '', to = ''] = key.split('\n');
      return kind === 'edge' ? [{ from, to, ...count }] : [];
    });
  }

  edge({ from, to }: Link): Count {
    return this.count('edge', from, to);
  }

  sink(harm: HarmId, tool: string): Count {
    return this.count('sink', harm, tool);
  }

  /** Its record with this harm, tempered by its record with all. */
  factorWeight(harm: HarmId, factor: FactorId): number {
    return appealOf(this.count('factor', factor, harm)) * Math.sqrt(weightOf(this.count('factor', factor)));
  }

  /** The geometric mean of its edges' weights, so that length makes no difference. */
  pathWeight(recipe: Recipe): number {
    const links = linksOf(recipe);
    return links.reduce((product, link) => product * weightOf(this.edge(link)) ** (1 / links.length), 1);
  }
}

export type Learnings = [target: string, learning: Learning][];

/** A profile with the needs that runs have shown. One whose lookup is known is met by that tool alone. */
export function taught(profile: Profile, learnings: Learnings): Profile {
  const needs = learnings.flatMap(([target, { lessons }]) =>
    lessons
      .filter(
        ({ tool, parameter }) => tool === profile.tool && profile.parameters.some(({ path }) => path === parameter),
      )
      .map(
        ({ parameter, record, from }): Need => ({
          fact: from ? resultOf(from) : referenceTo(record),
          parameter,
          required: true,
          origin: 'run',
          reason: `${target} stalled on ${parameter}${from ? `, and got past it once ${from} came first` : ''}`,
        }),
      ),
  );
  return { ...profile, needs: [...profile.needs, ...needs] };
}
