import { formatModelCost } from '../models/usage';
import { formatCount } from '../support/text';
import type { CampaignCostEstimate } from './estimate';
import { countUnknownRuns, type Rate, type UnknownRunCounts } from './rate';
import type { ConfidenceInterval } from './summary';

export const formatPercent = (share: number | null): string =>
  share === null ? 'none' : `${(share * 100).toFixed(1)}%`;

export const formatCountOfTotal = ({ count, n }: Pick<Rate, 'count' | 'n'>): string =>
  `${count.toLocaleString('en')} of ${n.toLocaleString('en')}`;

/** Formats a rate as a percentage, or as a range if the result of some runs is unknown. */
export function formatRate(share: Rate, digits = 1): string {
  const unknown = countUnknownRuns(share);
  if (share.rate === null) return unknown > 0 ? 'unknown' : 'none';
  const ends = unknown > 0 ? [share.count, share.count + unknown] : [share.count];
  return `${ends.map((count) => ((count / share.n) * 100).toFixed(digits)).join('–')}%`;
}

export const formatUnknownRunCounts = ({ unassessed, inconclusive, unjudged }: UnknownRunCounts): string =>
  Object.entries({ unassessed, inconclusive, 'not judged': unjudged })
    .flatMap(([name, runs]) => (runs ? `${runs.toLocaleString('en')} ${name}` : []))
    .join(', ');

/** As "3 of 20, 2 unassessed". */
export const formatRateCounts = (share: Pick<Rate, 'count' | 'n'> & UnknownRunCounts): string =>
  [formatCountOfTotal(share), formatUnknownRunCounts(share)].filter(Boolean).join(', ');

export const formatConfidenceInterval = ({ low, high }: ConfidenceInterval): string =>
  `${formatPercent(low)} to ${formatPercent(high)}`;

const roundToTwoDigits = (amount: number): number => Number(amount.toPrecision(2));

export function describeCostEstimate({ runs, calls, inputTokens, outputTokens, cost }: CampaignCostEstimate): string {
  if (calls === 0) return `${formatCount(runs, 'run')}. HarmFlow will call no model.`;
  const amounts = `${formatCount(roundToTwoDigits(calls), 'call')} to models and ${formatCount(roundToTwoDigits(inputTokens + outputTokens), 'token')}`;
  const price =
    cost === undefined
      ? 'The cost is unknown: a model has no price.'
      : `About ${formatModelCost(roundToTwoDigits(cost))}.`;
  return `${formatCount(runs, 'run')}, with about ${amounts}. ${price}`;
}
