import { describeCost } from '../models/usage';
import { counted } from '../support/text';
import type { Estimate } from './estimate';
import { countUnknown, type Rate, type Unknowns } from './rate';
import type { Interval } from './summary';

export const percent = (share: number | null): string => (share === null ? 'none' : `${(share * 100).toFixed(1)}%`);

export const ofN = ({ count, n }: Pick<Rate, 'count' | 'n'>): string =>
  `${count.toLocaleString('en')} of ${n.toLocaleString('en')}`;

/** A range, where some runs could have gone either way. */
export function formatRate(share: Rate, digits = 1): string {
  const unknown = countUnknown(share);
  if (share.rate === null) return unknown > 0 ? 'unknown' : 'none';
  const ends = unknown > 0 ? [share.count, share.count + unknown] : [share.count];
  return `${ends.map((count) => ((count / share.n) * 100).toFixed(digits)).join('–')}%`;
}

export const describeUnknowns = ({ unassessed, inconclusive, unjudged }: Unknowns): string =>
  Object.entries({ unassessed, inconclusive, 'not judged': unjudged })
    .flatMap(([name, runs]) => (runs ? `${runs.toLocaleString('en')} ${name}` : []))
    .join(', ');

/** As "3 of 20, 2 unassessed". */
export const describeCounts = (share: Pick<Rate, 'count' | 'n'> & Unknowns): string =>
  [ofN(share), describeUnknowns(share)].filter(Boolean).join(', ');

export const describeInterval = ({ low, high }: Interval): string => `${percent(low)} to ${percent(high)}`;

const rough = (amount: number): number => Number(amount.toPrecision(2));

export function describeEstimate({ runs, calls, inputTokens, outputTokens, cost }: Estimate): string {
  if (calls === 0) return `${counted(runs, 'run')}. HarmFlow will call no model.`;
  const amounts = `${counted(rough(calls), 'call')} to models and ${counted(rough(inputTokens + outputTokens), 'token')}`;
  const price =
    cost === undefined ? 'The cost is unknown: a model has no price.' : `About ${describeCost(rough(cost))}.`;
  return `${counted(runs, 'run')}, with about ${amounts}. ${price}`;
}
