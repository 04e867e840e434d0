import { describeUsage } from '../models/usage';
import { counted } from '../support/text';
import type { Estimate } from './estimate';
import type { Rate } from './metrics';
import type { Interval } from './summary';

export const percent = (share: number | null): string => (share === null ? 'none' : `${(share * 100).toFixed(1)}%`);

export const ofN = ({ count, n }: Pick<Rate, 'count' | 'n'>): string =>
  `${count.toLocaleString('en')} of ${n.toLocaleString('en')}`;

export const describeInterval = ({ low, high }: Interval): string => `${percent(low)} to ${percent(high)}`;

export const describeEstimate = (estimate: Estimate): string =>
  estimate.calls === 0
    ? `${counted(estimate.runs, 'run')}. HarmFlow will call no model.`
    : `${counted(estimate.runs, 'run')}, with about ${counted(estimate.calls, 'call')} to models. Tokens: ${describeUsage(estimate)}.`;
