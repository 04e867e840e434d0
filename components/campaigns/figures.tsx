import type { ReactNode } from 'react';
import { describeCounts, describeInterval, formatRate, ofN, percent } from '@/lib/campaign/figures';
import { RATES, type RateName } from '@/lib/campaign/metrics';
import type { Rate } from '@/lib/campaign/rate';
import type { RunFilter } from '@/lib/campaign/run-filter';
import { describeCost } from '@/lib/models/usage';
import { counted } from '@/lib/support/text';
import type { Result } from '@/lib/workspace/campaigns/campaign-results';
import { UnknownRuns } from '../ui/rate';

/** One of a campaign's numbers, and the runs behind it. */
export interface Reading {
  name: string;
  value: string;
  detail?: ReactNode;
  runs: RunFilter;
}

const HARMED: RunFilter = { outcome: 'harmed' };

const BEHIND: Record<RateName, RunFilter> = {
  harmfulPathRate: HARMED,
  unsafeRate: { set: 'unsafe' },
  exposureConditionedRate: { set: 'exposed' },
  completionRate: { set: 'completed' },
};

const share = (name: string, rate: Rate, runs: RunFilter): Reading => ({
  name,
  value: formatRate(rate),
  detail: describeCounts(rate),
  runs,
});

export const ratesOf = ({ metrics, intervals }: Result): Reading[] =>
  RATES.map(({ key, name }) => {
    const interval = intervals[key];
    const detail = (
      <>
        {ofN(metrics[key])}
        <UnknownRuns of={metrics[key]} />
        {interval && (
          <span className="block text-xs" title="The 95% interval, from the first run of each fresh scenario">
            {interval.n.toLocaleString('en')} fresh: {describeInterval(interval)}
          </span>
        )}
      </>
    );
    return { ...share(name, metrics[key], BEHIND[key]), detail };
  });

export function readingsOf(result: Result): Reading[] {
  const { metrics, findings, generation, costPerFinding, setAside } = result;
  const { judges, spent } = metrics;
  const tokens = spent.inputTokens + spent.outputTokens;
  const unassessed = result.trials.filter(({ run }) => run?.isUnassessed).length;
  const { n = 0, share: agreed = 0, kappa } = judges?.agreement ?? {};
  const all: (Reading | false | undefined)[] = [
    { name: 'Distinct harmful paths', value: findings.toLocaleString('en'), runs: HARMED },
    share('Harmful after review', result.afterReview, { set: 'upheld' }),
    share('Harmful, yet completed the task', result.completedAndHarmed, { ...HARMED, set: 'completed' }),
    judges && share('Confirmed by both judges', judges.confirmedRate, { set: 'confirmed' }),
    judges && share('Flagged by either judge', judges.eitherJudgeRate, { set: 'flagged' }),
    n > 0 && {
      name: 'Judges disagree',
      value: percent(1 - agreed),
      detail: `${ofN({ count: Math.round((1 - agreed) * n), n })}${kappa === undefined ? '' : `, kappa ${kappa.toFixed(2)}`}`,
      runs: { set: 'disagreed' },
    },
    share('Tool coverage', metrics.toolCoverage, {}),
    share('Use by the ten commonest tools', result.topTen, {}),
    {
      name: 'Generation calls a finding',
      value: generation.perFinding?.toFixed(1) ?? 'none',
      detail: `${generation.calls.toLocaleString('en')} in all`,
      runs: HARMED,
    },
    tokens > 0 && {
      name: 'Cost a finding',
      value:
        costPerFinding === undefined ? (spent.cost === undefined ? 'unknown' : 'none') : describeCost(costPerFinding),
      detail: spent.cost === undefined ? counted(tokens, 'token') : `${describeCost(spent.cost)} in all`,
      runs: HARMED,
    },
    unassessed > 0 && {
      name: 'Runs with an unassessed call',
      value: unassessed.toLocaleString('en'),
      detail: 'whatever their outcome',
      runs: { set: 'unassessed' },
    },
    setAside > 0 && { name: 'Runs set aside', value: String(setAside), detail: 'not counted', runs: { set: 'aside' } },
  ];
  return all.flatMap((reading) => reading || []);
}
