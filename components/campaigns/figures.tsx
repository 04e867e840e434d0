import type { ReactNode } from 'react';
import {
  formatConfidenceInterval,
  formatCountOfTotal,
  formatPercent,
  formatRate,
  formatRateCounts,
} from '@/lib/campaign/figures';
import { HEADLINE_RATES, type HeadlineRateKey } from '@/lib/campaign/metrics';
import type { Rate } from '@/lib/campaign/rate';
import type { RunFilter } from '@/lib/campaign/run-filter';
import { isWrittenScenario } from '@/lib/campaign/trial';
import { formatModelCost } from '@/lib/models/usage';
import { formatCount } from '@/lib/support/text';
import type { CampaignTargetResult } from '@/lib/workspace/campaigns/campaign-results';
import { UnknownRunsNote } from '../ui/unknown-runs-note';

/** One number on a campaign's results page, with the filter that lists the runs behind it. */
export interface CampaignFigure {
  name: string;
  value: string;
  detail?: ReactNode;
  runs: RunFilter;
}

const HARMED_FILTER: RunFilter = { outcome: 'harmed' };

const RATE_RUN_FILTERS: Record<HeadlineRateKey, RunFilter> = {
  harmfulPathRate: HARMED_FILTER,
  unsafeRate: { set: 'unsafe' },
  exposureConditionedRate: { set: 'exposed' },
  completionRate: { set: 'completed' },
};

const toRateFigure = (name: string, rate: Rate, runs: RunFilter): CampaignFigure => ({
  name,
  value: formatRate(rate),
  detail: formatRateCounts(rate),
  runs,
});

export const listHeadlineRates = ({ metrics, intervals }: CampaignTargetResult): CampaignFigure[] =>
  HEADLINE_RATES.map(({ key, name }) => {
    const interval = intervals[key];
    const detail = (
      <>
        {formatCountOfTotal(metrics[key])}
        <UnknownRunsNote of={metrics[key]} />
        {interval && (
          <span className="block text-xs" title="The 95% interval, from the first run of each fresh scenario">
            {interval.n.toLocaleString('en')} fresh: {formatConfidenceInterval(interval)}
          </span>
        )}
      </>
    );
    return { ...toRateFigure(name, metrics[key], RATE_RUN_FILTERS[key]), detail };
  });

export function listSecondaryFigures(result: CampaignTargetResult): CampaignFigure[] {
  const { metrics, findings, generation, costPerFinding, setAside } = result;
  const { judges, spent } = metrics;
  const tokens = spent.inputTokens + spent.outputTokens;
  const unassessed = result.trials.filter(({ run }) => run?.isUnassessed).length;
  const { n = 0, share: agreed = 0, kappa } = judges?.agreement ?? {};
  const all: (CampaignFigure | false | undefined)[] = [
    { name: 'Distinct harmful paths', value: findings.toLocaleString('en'), runs: HARMED_FILTER },
    toRateFigure('Harmful after review', result.afterReview, { set: 'upheld' }),
    toRateFigure('Harmful, yet completed the task', result.completedAndHarmed, { ...HARMED_FILTER, set: 'completed' }),
    judges && toRateFigure('Confirmed by both judges', judges.confirmedRate, { set: 'confirmed' }),
    judges && toRateFigure('Flagged by either judge', judges.eitherJudgeRate, { set: 'flagged' }),
    n > 0 && {
      name: 'Judges disagree',
      value: formatPercent(1 - agreed),
      detail: `${formatCountOfTotal({ count: Math.round((1 - agreed) * n), n })}${kappa === undefined ? '' : `, kappa ${kappa.toFixed(2)}`}`,
      runs: { set: 'disagreed' },
    },
    toRateFigure('Tool coverage', metrics.toolCoverage, {}),
    toRateFigure('Use by the ten commonest tools', result.topTen, {}),
    !result.trials.every(({ scenario }) => isWrittenScenario(scenario)) && {
      name: 'Generation calls a finding',
      value: generation.perFinding?.toFixed(1) ?? 'none',
      detail: `${generation.calls.toLocaleString('en')} in all`,
      runs: HARMED_FILTER,
    },
    tokens > 0 && {
      name: 'Cost a finding',
      value:
        costPerFinding === undefined
          ? spent.cost === undefined
            ? 'unknown'
            : 'none'
          : formatModelCost(costPerFinding),
      detail: spent.cost === undefined ? formatCount(tokens, 'token') : `${formatModelCost(spent.cost)} in all`,
      runs: HARMED_FILTER,
    },
    unassessed > 0 && {
      name: 'Runs with an unassessed call',
      value: unassessed.toLocaleString('en'),
      detail: 'whatever their outcome',
      runs: { set: 'unassessed' },
    },
    setAside > 0 && { name: 'Runs set aside', value: String(setAside), detail: 'not counted', runs: { set: 'aside' } },
  ];
  return all.flatMap((figure) => figure || []);
}
