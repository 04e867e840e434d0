import type { ReactNode } from 'react';
import { describeUnknowns } from '@/lib/campaign/figures';
import type { Unknowns } from '@/lib/campaign/rate';

/** Stands under a rate, and says how many of its runs could have gone either way. */
export function UnknownRuns({ of }: { of: Unknowns }): ReactNode {
  const text = describeUnknowns(of);
  return text && <span className="block whitespace-normal font-normal text-caution text-xs">{text}</span>;
}
