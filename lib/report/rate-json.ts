import type { Rate } from '../campaign/rate';
import type { JsonObject } from '../support/json';

export const toRateJson = ({ count, n, rate, unassessed, inconclusive, unjudged }: Rate): JsonObject => ({
  count,
  n,
  rate,
  ...(unassessed && { unassessed }),
  ...(inconclusive && { inconclusive }),
  ...(unjudged && { unjudged }),
});
