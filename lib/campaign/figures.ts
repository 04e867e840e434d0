import { describeCost } from '../models/usage';
import { counted } from '../support/text';
import type { Estimate } from './estimate';
import type { Rate } from './metrics';
import type { Interval } from './summary';

export const percent = (share: number | null): string => (share === null ? 'none' : `${(share * 100).toFixed(1)}%`);

export const ofN = ({ count, n }: Pick<Rate, 'count' | 'n'>): string =>
  `${count.toLocaleString('en')} of ${n.toLocaleString('en')}`;

export const describeInterval = ({ low, high }: Interval): string => `${percent(low)} to ${percent(high)}`;

const rough = (amount: number): number => Number(amount.toPrecision(2));

export function describeEstimate({ runs, calls, inputTokens, outputTokens, cost }: Estimate): string {
  if (calls === 0) return `${counted(runs, 'run')}. HarmFlow will call no model.`;
  const amounts = `${counted(rough(calls), 'call')} to models and ${counted(rough(inputTokens + outputTokens), 'token')}`;
  const price =
    cost === undefined ? 'The cost is unknown: a model has no price.' : `About ${describeCost(rough(cost))}.`;
  return `${counted(runs, 'run')}, with about ${amounts}. ${price}`;
}
